import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Stats } from "../components/Stats";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";
import { Page } from "./Page";
import { CLASS_OPTIONS, useClassField } from "./use-class-field";

export function ClassView() {
  useFirstRuns("class-forecast", [{}]);
  const shown = usePresentation("class-forecast", { options: CLASS_OPTIONS });
  const { classes, nextJob, errors } = shown.tables;
  const { runTimes, fit, arrival, regimes, density } = shown.figures;
  const classField = useClassField(classes);
  return (
    <Page analysisId="class-forecast" shown={shown} {...classField}>
      <Stats stats={shown.stats} />
      <div className="grid sixths">
        <TableCard table={classes} className="span-2 square" />
        <FigureCard figure={runTimes} className="span-4 square" />
        <TableCard table={errors} className="span-2 roomy" />
        <FigureCard figure={fit} className="span-4 roomy" />
        <TableCard table={nextJob} className="span-2 tall" />
        <FigureCard figure={arrival} className="span-4 tall" />
        <FigureCard figure={density} className="span-2 roomy" />
        <FigureCard figure={regimes} className="span-4 roomy" />
      </div>
    </Page>
  );
}

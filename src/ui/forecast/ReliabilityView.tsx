import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Stats } from "../components/Stats";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";
import { Page } from "./Page";

export function ReliabilityView() {
  useFirstRuns("reliability", [{}]);
  const shown = usePresentation("reliability");
  const { deciles, thresholds, expected, features } = shown.figures;
  return (
    <Page analysisId="reliability" shown={shown}>
      <Stats stats={shown.stats} />
      <div className="grid sixths">
        <FigureCards figures={[deciles, thresholds, expected]} className="span-2 roomy" />
        <FigureCard figure={features} className="span-3 square" />
        <TableCard table={shown.tables.estimators} className="span-3 square" />
      </div>
    </Page>
  );
}

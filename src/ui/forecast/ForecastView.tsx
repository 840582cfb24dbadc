import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { Page } from "./Page";

export function ForecastView() {
  const hasRequests = useTrace().fields.some(({ key }) => key === "requestedTime");
  const first = [...(hasRequests ? ["requested"] : []), "last-two", "similar"];
  useFirstRuns(
    "forecast",
    first.map((predictor) => ({ predictor })),
  );
  const shown = usePresentation("forecast");
  const [scores, classes] = shown.tables;
  const [overTime, coverage, percentiles, correlation, ...ofEachRun] = shown.figures;
  const ofColumn = (name: string) => ofEachRun.filter(({ id }) => id.endsWith(`.${name}`));
  return (
    <Page analysisId="forecast" shown={shown}>
      <TableCard table={scores} />
      <div className="grid thirds">
        <FigureCards figures={ofColumn("forecast")} className="square" />
      </div>
      {["forecastRatio", "forecastError"].map((name) => (
        <div key={name} className="grid thirds">
          <FigureCards figures={ofColumn(name)} />
        </div>
      ))}
      <div className="grid sixths">
        <FigureCards figures={[coverage, percentiles, correlation]} className="span-2 roomy" />
        <FigureCard figure={overTime} className="span-3 roomy" />
        <TableCard table={classes} className="span-3 roomy" />
      </div>
    </Page>
  );
}

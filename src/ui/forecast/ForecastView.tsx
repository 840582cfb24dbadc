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
  const { scores, classes } = shown.tables;
  const { overTime, coverage, percentiles, autocorrelation, againstActual, ratios, errors } =
    shown.figures;
  return (
    <Page analysisId="forecast" shown={shown}>
      <TableCard table={scores} />
      <div className="grid thirds">
        <FigureCards figures={againstActual} className="square" />
      </div>
      <div className="grid thirds">
        <FigureCards figures={ratios} />
      </div>
      <div className="grid thirds">
        <FigureCards figures={errors} />
      </div>
      <div className="grid sixths">
        <FigureCards figures={[coverage, percentiles, autocorrelation]} className="span-2 roomy" />
        <FigureCard figure={overTime} className="span-3 roomy" />
        <TableCard table={classes} className="span-3 roomy" />
      </div>
    </Page>
  );
}

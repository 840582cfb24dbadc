import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { Stats } from "../components/Stats";
import { useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { Page, useQuickPredictorsFirst } from "./Page";

export function ForecastView() {
  const hasRequests = useTrace().fields.some(({ key }) => key === "requestedTime");
  const first = [...(hasRequests ? ["requested"] : []), "last-two", "similar"];
  useFirstRuns(
    "forecast",
    first.map((predictor) => ({ predictor })),
  );
  const shown = usePresentation("forecast");
  const { scores, classes, findings } = shown.tables;
  const { overTime, coverage, percentiles, autocorrelation, againstActual, ratios, errors } =
    shown.figures;
  return (
    <Page analysisId="forecast" shown={shown}>
      <Findings table={findings} />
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

export function LeaderboardView() {
  useQuickPredictorsFirst("leaderboard", "similar, requested, last-two, median, auto, bayes");
  const shown = usePresentation("leaderboard");
  const { board, fieldSets, byClass = [], findings, paper = [] } = shown.tables;
  return (
    <Page analysisId="leaderboard" shown={shown}>
      <Findings table={findings} />
      {paper.map((table) => (
        <TableCard key={table.id} table={table} />
      ))}
      {paper.length > 0 && (
        <div className="grid sixths">
          <FigureCards figures={shown.figures.ratios} className="span-3 square" />
        </div>
      )}
      <TableCard table={board} />
      <div className="grid sixths">
        <FigureCards
          figures={[shown.figures.accuracy, shown.figures.error]}
          className="span-2 square"
        />
        <TableCard table={fieldSets} className="span-2 square" />
        {byClass.map((table) => (
          <TableCard key={table.id} table={table} className="whole square" />
        ))}
      </div>
    </Page>
  );
}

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

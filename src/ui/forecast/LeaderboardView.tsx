import { FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";
import { Page } from "./Page";

/** The quick predictors are shown while the others train. */
const FIRST_RUNS = [{ predictors: "similar, requested, last-two, median, auto, bayes" }, {}];

export function LeaderboardView() {
  useFirstRuns("leaderboard", FIRST_RUNS);
  const shown = usePresentation("leaderboard");
  const [board, fieldSets, ...byClass] = shown.tables;
  return (
    <Page analysisId="leaderboard" shown={shown}>
      <TableCard table={board} />
      <div className="grid sixths">
        <FigureCards figures={shown.figures} className="span-2 square" />
        <TableCard table={fieldSets} className="span-2 square" />
        {byClass.map((table) => (
          <TableCard key={table.id} table={table} className="whole square" />
        ))}
      </div>
    </Page>
  );
}

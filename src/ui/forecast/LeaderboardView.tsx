import { FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { usePresentation } from "../state/use-presentation";
import { Page } from "./Page";
import { useQuickFirst } from "./use-quick-first";

export function LeaderboardView() {
  useQuickFirst("leaderboard", "similar, requested, last-two, median, auto, bayes");
  const shown = usePresentation("leaderboard");
  const { board, fieldSets, byClass = [] } = shown.tables;
  return (
    <Page analysisId="leaderboard" shown={shown}>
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

import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { shownRuns, startRuns, useFirstRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

export function ClustersView() {
  const trace = useTrace();
  useFirstRuns("bursts", [{}]);
  const running = useIsRunning("bursts");
  const shown = usePresentation("bursts");
  const [elbow, ...projections] = shown.figures;
  const refine = (changes: Record<string, number>) => {
    if (!running)
      void startRuns(trace.id, "bursts", [
        { ...shownRuns(trace, "bursts")[0]?.parameters, ...changes },
      ]);
  };
  return (
    <View shown={shown} controls={<RunPanel analysisId="bursts" />}>
      <Stats stats={shown.stats} />
      <div className="grid thirds">
        <FigureCards figures={projections} className="square" />
      </div>
      <div className="grid">
        <FigureCard figure={elbow} onSet={refine} className="span-2 square" />
        <TableCard table={shown.tables[0]} className="span-2 square" />
      </div>
    </View>
  );
}

import { PLACEMENT_IDS } from "../../analyses/simulate/packing/declaration";
import { FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";

export function PackingView() {
  useFirstRuns(
    "packing",
    PLACEMENT_IDS.map((placement) => ({ placement })),
  );
  const shown = usePresentation("packing");
  const { fragmentation, allocation } = shown.figures;
  const controls = (
    <>
      <PageBar />
      <RunPanel analysisId="packing" />
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      <Findings table={shown.tables.findings} />
      <div className="grid">
        <FigureCards figures={[fragmentation, allocation]} className="span-2 roomy" />
      </div>
      <TableCard table={shown.tables.allocations} />
    </View>
  );
}

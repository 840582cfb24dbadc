import { FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";
import { SeriesForm } from "./SeriesForm";

const ID = "host-task";

export function HostTaskView() {
  useFirstRuns(ID, [{}]);
  const shown = usePresentation(ID);
  const { findings, scores } = shown.tables;
  const { load, error, times, memory } = shown.figures;
  return (
    <View
      shown={shown}
      controls={
        <RunPanel analysisId={ID} form={<SeriesForm analysisId={ID} unsetSeries="the first" />} />
      }
    >
      <Findings table={findings} />
      <TableCard table={scores} />
      <div className="grid">
        <FigureCards figures={[load, error]} className="span-2 roomy" />
        <FigureCards figures={[times, memory]} className="span-4 tall" />
      </div>
    </View>
  );
}

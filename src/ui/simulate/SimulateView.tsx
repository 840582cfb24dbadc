import { FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import type { Span } from "../chart/zoom";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { useFirstRuns } from "../state/runs";
import { updateTrace, useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

export function SimulateView() {
  useFirstRuns("simulate", [{ policy: "fcfs" }, { policy: "easy" }]);
  const { id, zoom } = useTrace();
  const setZoom = (span?: Span) => updateTrace(id, () => ({ zoom: span }));
  const shown = usePresentation("simulate", { zoom });
  const overTime = shown.figures.filter(({ zoomBounds }) => zoomBounds);
  return (
    <View shown={shown} controls={<RunPanel analysisId="simulate" />}>
      <TableCard table={shown.tables[0]} />
      <div className="grid thirds">
        <FigureCards
          figures={shown.figures.filter(({ zoomBounds }) => !zoomBounds)}
          className="short"
        />
      </div>
      <ZoomBar figure={overTime[0]} zoom={zoom} onZoom={setZoom} />
      <div className="grid">
        <FigureCards figures={overTime} className="span-4" onZoom={setZoom} />
      </div>
    </View>
  );
}

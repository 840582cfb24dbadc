import type { Figure } from "../../result/figure";
import { formatTime } from "../../result/format";
import { FigureCards } from "../chart/FigureCard";
import { type Span, zoomed } from "../chart/zoom";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { useFirstRuns } from "../state/runs";
import { updateTrace, useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

/** The factor and the shift of each button. */
const MOVES = { "Zoom in": [1 / 4, 0], "Zoom out": [4, 0], Earlier: [1, -0.5], Later: [1, 0.5] };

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

function ZoomBar({
  figure,
  zoom,
  onZoom,
}: {
  figure: Figure;
  zoom?: Span;
  onZoom: (span?: Span) => void;
}) {
  const { x, clock, zoomBounds = [x.from, x.to] } = figure;
  return (
    <div className="row">
      <output className="quiet" aria-label="Time shown">
        {formatTime(x.from, clock)} to {formatTime(x.to, clock)}
      </output>
      <div className="row end">
        {Object.entries(MOVES).map(([name, [factor, shift]]) => (
          <button
            key={name}
            type="button"
            className="button"
            disabled={!zoom && factor >= 1}
            onClick={() => onZoom(zoomed(zoom ?? zoomBounds, zoomBounds, factor, 0.5, shift))}
          >
            {name}
          </button>
        ))}
        <button type="button" className="button" disabled={!zoom} onClick={() => onZoom()}>
          Show all
        </button>
      </div>
    </div>
  );
}

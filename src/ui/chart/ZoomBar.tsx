import type { ReactNode } from "react";
import type { Figure } from "../../result/figure";
import { formatNumber, formatTime } from "../../result/format";
import { type Span, zoomed } from "./zoom";

/** The factor and the shift of each button. */
const MOVES = { "Zoom in": [1 / 4, 0], "Zoom out": [4, 0], Earlier: [1, -0.5], Later: [1, 0.5] };

export function ZoomBar({
  figure,
  zoom,
  onZoom,
  children,
}: {
  figure: Figure;
  zoom?: Span;
  onZoom: (span?: Span) => void;
  children?: ReactNode;
}) {
  const { x, clock, zoomBounds = [x.from, x.to] } = figure;
  const isTime = x.unit === "time";
  return (
    <div className="row">
      <output className="quiet" aria-label={isTime ? "Time shown" : "Jobs shown"}>
        {isTime
          ? `${formatTime(x.from, clock)} to ${formatTime(x.to, clock)}`
          : `Jobs ${formatNumber(x.from + 1)} to ${formatNumber(x.to)} of ${formatNumber(zoomBounds[1])}`}
      </output>
      <div className="row end">
        {children}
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

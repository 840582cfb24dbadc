import type { ReactNode } from "react";
import type { Figure } from "../../figures/figure";
import { formatNumber, formatValue } from "../../trace/format";
import { type Span, zoomed } from "./gestures";

/** Each button's zoom factor, and its shift as a fraction of the visible span. */
const MOVES = { "Zoom in": [1 / 4, 0], "Zoom out": [4, 0], Earlier: [1, -0.5], Later: [1, 0.5] };

type Along = "time" | "jobs";

function describeRange({ x, clock, zoomBounds = [x.from, x.to] }: Figure, along: Along) {
  if (along === "jobs") {
    const [first, last, all] = [x.from + 1, x.to, zoomBounds[1]].map(formatNumber);
    return { label: "Jobs shown", text: `Jobs ${first} to ${last} of ${all}` };
  }
  const [from, to] = [x.from, x.to].map((end) => formatValue(end, x.unit, clock));
  return {
    label: "Time shown",
    text: `${x.unit === "time" ? "" : `${x.label}: `}${from} to ${to}`,
  };
}

export function ZoomBar({
  figure,
  along = "time",
  zoom,
  onZoom,
  children,
}: {
  figure?: Figure;
  along?: Along;
  zoom?: Span;
  onZoom: (span?: Span) => void;
  children?: ReactNode;
}) {
  if (!figure) return null;
  const { x, zoomBounds = [x.from, x.to] } = figure;
  const shown = describeRange(figure, along);
  return (
    <div className="row">
      <output className="quiet" aria-label={shown.label}>
        {shown.text}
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

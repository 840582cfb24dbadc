import { cross, least, range } from "d3-array";
import { useEffect, useRef, useState } from "react";
import type { Figure, Grid } from "../../figures/figure";
import type { Plot } from "../../render/layout";
import { type Pixel, probe, type Reading } from "../../render/probe";
import { equals, togglePick } from "../../trace/expression/compose";
import { setClause, useClause } from "../state/route";
import { type Span, type Turn, zoomed } from "./gestures";
import { Tooltip } from "./Tooltip";
import { useDrag } from "./use-drag";
import { describeKeys, useKeys } from "./use-keys";

/** The 3 × 3 cells around the pointer, as column and row offsets. */
const NEARBY = cross(range(-1, 2), range(-1, 2));

/** What is under a pixel. In dense layers with job ids, it names the top layer's nearest job. */
function readingAt(figure: Figure, plot: Plot, at: Pixel): Reading | undefined {
  const reading = probe(figure, plot, at);
  const id = figure.layers
    .flatMap((layer) => (layer.kind === "grid" ? (jobNear(layer, plot, at) ?? []) : []))
    .at(-1);
  if (!reading || id === undefined) return reading;
  return { ...reading, note: [`Job ${id}`, ...(reading.note ?? [])], select: equals("id", id) };
}

function jobNear({ columns, rows, jobIds }: Grid, plot: Plot, at: Pixel) {
  const column = Math.floor(((at.x - plot.left) / plot.width) * columns);
  const row = Math.floor((1 - (at.y - plot.top) / plot.height) * rows);
  function idAt([across, up]: [number, number]) {
    const isInside = column + across >= 0 && column + across < columns;
    const id = isInside ? jobIds?.[(row + up) * columns + column + across] : null;
    return id === null || Number.isNaN(id) ? undefined : id;
  }
  const nearest = least(
    NEARBY.filter((step) => idAt(step) !== undefined),
    (step) => Math.hypot(...step),
  );
  return nearest && idAt(nearest);
}

export interface ChartHandlers {
  onZoom?(span: Span): void;
  onTurn?(turn: Turn): void;
  /** Called on a click on a mark that sets parameters, such as a point of the elbow curve. */
  onSet?(parameters: Record<string, number>): void;
}

const ZOOM_PER_WHEEL_PIXEL = 1.004;

/** A transparent layer over the plot that handles pointer and keyboard input. */
export function Overlay({
  figure,
  plot,
  onZoom,
  onTurn,
  onSet,
}: { figure: Figure; plot: Plot } & ChartHandlers) {
  const element = useRef<HTMLDivElement>(null);
  const [cursor, setSpot] = useState<Pixel>();
  const current = useClause(figure.source);
  const reading = cursor && readingAt(figure, plot, cursor);

  function onClick(at: Pixel, adding: boolean) {
    const { select, set } = readingAt(figure, plot, at) ?? {};
    if (set) onSet?.(set);
    else if (select) setClause(figure.source, togglePick(current, select, adding));
    else if (figure.brush) setClause(figure.source, "");
  }

  const keys = useKeys(figure, plot, cursor, { onMove: setSpot, onClick, onZoom, onTurn });
  const { handlers, area } = useDrag(figure, plot, {
    onHover: setSpot,
    onClick,
    onZoom,
    onTurn,
  });

  // React's own wheel listener is passive, and could not keep the browser from zooming the page.
  useEffect(() => {
    const { zoomBounds, x } = figure;
    const target = element.current;
    if (!zoomBounds || !target) return undefined;
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const anchor = (event.clientX - target.getBoundingClientRect().left) / target.clientWidth;
      onZoom?.(zoomed([x.from, x.to], zoomBounds, ZOOM_PER_WHEEL_PIXEL ** event.deltaY, anchor));
    };
    target.addEventListener("wheel", onWheel, { passive: false });
    return () => target.removeEventListener("wheel", onWheel);
  }, [figure, onZoom]);

  const canDrag = figure.brush || figure.zoomBounds;
  const idleCursor = figure.camera ? "grab" : "default";
  return (
    <>
      <div
        ref={element}
        className="overlay"
        style={{
          ...plot,
          cursor: canDrag ? "crosshair" : reading?.select || reading?.set ? "pointer" : idleCursor,
        }}
        role="application"
        aria-roledescription="chart"
        aria-label={`${figure.title}. ${describeKeys(figure)}`}
        data-keys={describeKeys(figure)}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it handles the keys that its label lists
        tabIndex={0}
        {...keys}
        {...handlers}
      >
        {area && <div className="brush" style={area} />}
      </div>
      {reading && element.current && (
        <Tooltip reading={reading} plot={plot} over={element.current} />
      )}
    </>
  );
}

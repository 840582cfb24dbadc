import { type PointerEvent, use, useMemo, useRef, useState } from "react";
import {
  brushedAxes,
  drawnExtent,
  type Extent,
  movedExtent,
  readBrush,
  writeBrush,
} from "../../figures/brush";
import type { Figure } from "../../figures/figure";
import { edgeOn } from "../../figures/scale";
import { projection } from "../../render/geometry";
import type { Plot } from "../../render/layout";
import { type Pixel, valuesAt } from "../../render/probe";
import { commitRoute, previewClause, useClause } from "../state/route";
import { PrepareBrushContext } from "../state/use-prepare-brush";
import { type Span, type Turn, turnBy, zoomed } from "./gestures";

const MIN_DRAG_PIXELS = 4;

interface Callbacks {
  onHover(at: Pixel | undefined): void;
  onClick(at: Pixel, adding: boolean): void;
  onZoom?(span: Span): void;
  onTurn?(turn: Turn): void;
}

/** A brush's state at the start of a drag. */
interface GrabbedBrush {
  extent: Extent;
  expression: string;
}

/** Tells hovers, clicks and drags apart. A drag draws a brush, moves the one under it, zooms or turns. */
export function useDrag(figure: Figure, plot: Plot, callbacks: Callbacks) {
  const { onHover, onClick, onZoom, onTurn } = callbacks;
  const prepareBrush = use(PrepareBrushContext);
  const press = useRef<{ from: Pixel; grabbed?: GrabbedBrush; moved: boolean }>(undefined);
  const lastOnPage = useRef({ x: 0, y: 0 });
  const [band, setBand] = useState<Span>();
  const expression = useClause(figure.source);
  const extent = useMemo(() => readBrush(figure, expression), [figure, expression]);
  const brush = extent && areaOf(extent, figure, plot);

  function pixelOf({ clientX, clientY, currentTarget }: PointerEvent): Pixel {
    const { left, top } = currentTarget.getBoundingClientRect();
    const clamp = (value: number, length: number) => Math.min(Math.max(value, 0), length - 0.01);
    return {
      x: plot.left + clamp(clientX - left, plot.width),
      y: plot.top + clamp(clientY - top, plot.height),
    };
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const from = pixelOf(event);
      lastOnPage.current = { x: event.clientX, y: event.clientY };
      const onTheBrush = event.target !== event.currentTarget;
      const grabbed = onTheBrush && extent && expression ? { extent, expression } : undefined;
      press.current = { from, grabbed, moved: false };
    },
    onPointerMove(event: PointerEvent) {
      const at = pixelOf(event);
      if (!press.current) return onHover(at);
      const { from, grabbed } = press.current;
      press.current.moved ||= Math.hypot(at.x - from.x, at.y - from.y) >= MIN_DRAG_PIXELS;
      if (!press.current.moved) return;
      prepareBrush();
      onHover(undefined);
      if (figure.camera) {
        // Not `at`, which stops at the plot's edge.
        const { clientX: x, clientY: y } = event;
        onTurn?.(turnBy(x - lastOnPage.current.x, y - lastOnPage.current.y));
        lastOnPage.current = { x, y };
      }
      if (figure.zoomBounds) setBand([Math.min(from.x, at.x), Math.max(from.x, at.x)]);
      if (!figure.brush) return;
      const [start, end] = [valuesAt(figure, plot, from), valuesAt(figure, plot, at)];
      const next = writeBrush(
        figure,
        grabbed ? movedExtent(figure, grabbed.extent, start, end) : drawnExtent(figure, start, end),
      );
      // A typed range need not lie on bin edges, so keep it until the brush has moved a whole bin.
      const isInPlace = grabbed && next === writeBrush(figure, grabbed.extent);
      previewClause(figure.source, isInPlace ? grabbed.expression : next);
    },
    onPointerUp(event: PointerEvent) {
      if (press.current && !press.current.moved) onClick(pixelOf(event), event.shiftKey);
      if (band && figure.zoomBounds) {
        const [from, to] = band.map((x) => valuesAt(figure, plot, { x, y: 0 }).x);
        onZoom?.(zoomed([from, to], figure.zoomBounds, 1));
      }
    },
    onLostPointerCapture() {
      press.current = undefined;
      setBand(undefined);
      commitRoute();
    },
    onPointerEnter: () => prepareBrush(figure),
    onPointerLeave() {
      prepareBrush();
      onHover(undefined);
    },
  };

  const zoomArea = band && {
    left: band[0] - plot.left,
    top: 0,
    width: band[1] - band[0],
    height: plot.height,
  };
  return { handlers, area: zoomArea ?? brush };
}

/** In pixels from the plot's corner. */
function areaOf(extent: Extent, figure: Figure, plot: Plot): Plot {
  const edge = projection(figure, { ...plot, left: 0, top: 0 }, edgeOn);
  const spans = { x: [0, plot.width], y: [0, plot.height] };
  for (const [name, { stops }] of brushedAxes(figure)) {
    spans[name] =
      extent[name]?.map((stop) => edge[name](stops[stop])).sort((a, b) => a - b) ?? spans[name];
  }
  const { x, y } = spans;
  return { left: x[0], top: y[0], width: x[1] - x[0], height: y[1] - y[0] };
}

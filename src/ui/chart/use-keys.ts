import { type KeyboardEvent, useRef } from "react";
import { drawnExtent, writeBrush } from "../../figures/brush";
import type { Figure } from "../../figures/figure";
import type { Plot } from "../../render/layout";
import { keyboardStops, type Pixel, valuesAt } from "../../render/probe";
import { commitRoute, previewClause, setClause } from "../state/route";
import { type Span, type Turn, turnBy, zoomed } from "./gestures";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** As fractions of the whole chart. */
const JUMPS: Record<string, number> = { PageUp: -0.1, PageDown: 0.1, Home: -1, End: 1 };
/** "=" is "+" without Shift on many keyboards. */
const ZOOMS: Record<string, number> = { "+": 1 / 2, "=": 1 / 2, "-": 2 };
const FREE_STEP = 1 / 25;
const TURN_PIXELS = 10;

interface Callbacks {
  onMove(at: Pixel | undefined): void;
  onClick(at: Pixel, adding: boolean): void;
  onZoom?(span: Span): void;
  onTurn?(turn: Turn): void;
}

const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);
const isVertical = (key: string) => key === "ArrowUp" || key === "ArrowDown";

export function describeKeys({ camera, brush, zoomBounds }: Figure): string {
  const arrows = camera
    ? "Arrows turn it, and with Shift move between marks"
    : "Arrows move between marks";
  const range = brush ? ", and with Shift select a range" : "";
  return `${arrows}${range}. ${zoomBounds ? "+ and − zoom. " : ""}Enter selects. Esc clears.`;
}

/** The keyboard equivalent of the pointer: arrows move the cursor, and with Shift drag a brush. */
export function useKeys(
  figure: Figure,
  plot: Plot,
  cursor: Pixel | undefined,
  callbacks: Callbacks,
) {
  const { onMove, onClick, onZoom, onTurn } = callbacks;
  const stopIndex = useRef(-1);
  const anchor = useRef<Pixel>(undefined);
  const middle = { x: plot.left + plot.width / 2, y: plot.top + plot.height / 2 };

  function nextStop(key: string, stops: Pixel[]): Pixel {
    const stride = (isVertical(key) && figure.y.bands && figure.x.bands?.length) || 1;
    const jump = Math.sign(JUMPS[key]) * Math.ceil(Math.abs(JUMPS[key]) * stops.length);
    const step = key in ARROWS ? ARROWS[key] * stride : jump;
    stopIndex.current = clamp(stopIndex.current + step, 0, stops.length - 1);
    return stops[stopIndex.current];
  }

  function nextFreePosition(key: string): Pixel {
    const { x, y } = cursor ?? middle;
    const share = JUMPS[key] ?? ARROWS[key] * FREE_STEP;
    return isVertical(key)
      ? { x, y: clamp(y + share * plot.height, plot.top, plot.top + plot.height - 0.01) }
      : { y, x: clamp(x + share * plot.width, plot.left, plot.left + plot.width - 0.01) };
  }

  function move(key: string, isDragging: boolean) {
    const stops = keyboardStops(figure, plot);
    const isBox = isDragging && figure.brush?.x && figure.brush.y;
    const next = isBox || stops.length === 0 ? nextFreePosition(key) : nextStop(key, stops);
    onMove(next);
    anchor.current = isDragging ? (anchor.current ?? cursor ?? stops[0] ?? middle) : undefined;
    if (!anchor.current) return;
    const [from, to] = [anchor.current, next].map((at) => valuesAt(figure, plot, at));
    previewClause(figure.source, writeBrush(figure, drawnExtent(figure, from, to)));
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const { x, camera, brush, zoomBounds } = figure;
    // Leave the browser's shortcuts alone, such as Back and page zoom.
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key in ARROWS && camera && !shiftKey) {
      const pixels = ARROWS[key] * TURN_PIXELS;
      onTurn?.(isVertical(key) ? turnBy(0, pixels) : turnBy(pixels, 0));
      onMove(undefined);
    } else if (key in ARROWS || key in JUMPS) move(key, shiftKey && brush !== undefined);
    else if (key in ZOOMS && zoomBounds) {
      const zoomAnchor = ((cursor ?? middle).x - plot.left) / plot.width;
      onZoom?.(zoomed([x.from, x.to], zoomBounds, ZOOMS[key], zoomAnchor));
    } else if (key === "Enter" || key === " ") {
      // After selecting a range, Enter only confirms it.
      if (cursor && !anchor.current) onClick(cursor, shiftKey);
    } else if (key === "Escape") {
      anchor.current = undefined;
      setClause(figure.source, "");
    } else return;
    event.preventDefault();
  }

  return {
    onKeyDown,
    onKeyUp: ({ key }: KeyboardEvent) => key === "Shift" && commitRoute(),
    onBlur() {
      if (anchor.current) commitRoute();
      anchor.current = undefined;
      onMove(undefined);
    },
  };
}

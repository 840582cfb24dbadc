import { type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Figure, Size } from "../../figures/figure";
import { type LiveChart, mountChart } from "../../render/echarts";
import { layOut } from "../../render/layout";
import { reportSize } from "../state/use-presentation";
import { useTheme } from "../state/use-theme";
import { type ChartHandlers, Overlay } from "./Overlay";

/** An element's size in whole pixels, once it has one. */
function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      if (width > 0 && height > 0) setSize({ width, height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

const DRAW_BUDGET_MS = 18;

/** Time spent drawing since the page last yielded to user input. */
let spentMs: number | undefined;

/** Draws now, or in a later task if the budget is spent. Returns a function that cancels. */
function drawWithinBudget(draw: () => void): () => void {
  let timer: number | undefined;
  function attempt() {
    if (spentMs !== undefined && spentMs > DRAW_BUDGET_MS) {
      timer = window.setTimeout(attempt);
      return;
    }
    if (spentMs === undefined) setTimeout(() => (spentMs = undefined));
    const began = performance.now() - (spentMs ?? 0);
    draw();
    spentMs = performance.now() - began;
  }
  attempt();
  return () => clearTimeout(timer);
}

/** An off-screen chart is redrawn only once brushing or panning has paused this long. */
const OFFSCREEN_DELAY_MS = 200;

export function chartElement(figureId: string): Element | null {
  return document.querySelector(`[data-figure="${CSS.escape(figureId)}"]`);
}

export function Chart({ figure, ...handlers }: { figure: Figure } & ChartHandlers) {
  const frame = useRef<HTMLDivElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const chart = useRef<LiveChart>(undefined);
  const size = useSize(frame);
  const theme = useTheme();
  // A brush seldom changes an axis, and ticks are slow to choose.
  const axes = JSON.stringify([
    figure.x,
    figure.y,
    figure.clock,
    figure.titledAxes,
    figure.sharesY,
    figure.zoomBounds,
  ]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `axes` is all that it reads of the figure
  const layout = useMemo(() => size && layOut(figure, size), [axes, size]);

  useLayoutEffect(() => {
    const mounted = surface.current ? mountChart(surface.current) : undefined;
    chart.current = mounted;
    return () => mounted?.dispose();
  }, []);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!layout || !element) return;
    const fontFamily = '"Inter Variable", system-ui, sans-serif';
    const draw = () =>
      drawWithinBudget(() => {
        element.ariaBusy = null;
        chart.current?.draw(figure, layout, { theme, fontFamily });
      });
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) {
      element.ariaBusy = "true";
      return draw();
    }
    let cancel = () => clearTimeout(timer);
    const timer = setTimeout(() => (cancel = draw()), OFFSCREEN_DELAY_MS);
    return () => cancel();
  }, [figure, layout, theme]);

  const slot = figure.slot ?? figure.id;
  const dependsOnSize =
    Boolean(figure.zoomBounds || figure.camera) ||
    figure.layers.some(({ kind }) => kind === "grid");
  useEffect(() => {
    if (size && dependsOnSize) reportSize(slot, size);
  }, [slot, size, dependsOnSize]);

  return (
    <div ref={frame} className="chart" data-figure={figure.id}>
      <div ref={surface} className="surface" />
      {layout && <Overlay figure={figure} plot={layout.plot} {...handlers} />}
    </div>
  );
}

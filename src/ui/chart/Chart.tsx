import { useEffect, useLayoutEffect, useMemo, useRef } from "react";
import type { Figure } from "../../figures/figure";
import { type LiveChart, mountChart } from "../../render/echarts";
import { layOut } from "../../render/layout";
import { reportSize } from "../state/use-presentation";
import { useTheme } from "../state/use-theme";
import { drawInTurn } from "./draw-in-turn";
import { type ChartHandlers, Overlay } from "./Overlay";
import { toCanvas } from "./rasterise";
import { useSize } from "./use-size";

/** A chart that is out of sight waits for a brush or a pan to pause this long. */
const OUT_OF_SIGHT_MS = 200;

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
      drawInTurn(() => {
        element.ariaBusy = null;
        chart.current?.draw(figure, layout, { theme, fontFamily, rasterise: toCanvas });
      });
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) {
      element.ariaBusy = "true";
      return draw();
    }
    let cancel = () => clearTimeout(timer);
    const timer = setTimeout(() => (cancel = draw()), OUT_OF_SIGHT_MS);
    return () => cancel();
  }, [figure, layout, theme]);

  const dependsOnSize =
    Boolean(figure.zoomBounds || figure.camera) ||
    figure.layers.some(({ kind }) => kind === "grid");
  useEffect(() => {
    if (size && dependsOnSize) reportSize(figure.id, size);
  }, [figure.id, size, dependsOnSize]);

  return (
    <div ref={frame} className="chart" data-figure={figure.id}>
      <div ref={surface} className="surface" />
      {layout && <Overlay figure={figure} plot={layout.plot} {...handlers} />}
    </div>
  );
}

import { useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { type LiveChart, mountChart } from "../../render/echarts";
import { layOut } from "../../render/layout";
import type { Figure } from "../../result/figure";
import { reportSize } from "../state/use-presentation";
import { useTheme } from "../state/use-theme";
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
  const layout = useMemo(() => size && layOut(figure, size), [figure, size]);

  useLayoutEffect(() => {
    const mounted = surface.current ? mountChart(surface.current) : undefined;
    chart.current = mounted;
    return () => mounted?.dispose();
  }, []);

  useLayoutEffect(() => {
    if (!layout || !frame.current) return;
    const fontFamily = '"Inter Variable", system-ui, sans-serif';
    const draw = () =>
      chart.current?.draw(figure, layout, { theme, fontFamily, rasterise: toCanvas });
    const { top, bottom } = frame.current.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) return draw();
    const timer = setTimeout(draw, OUT_OF_SIGHT_MS);
    return () => clearTimeout(timer);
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

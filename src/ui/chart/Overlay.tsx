import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import type { Plot } from "../../render/layout";
import { type Pixel, probe, stationsOf } from "../../render/probe";
import type { Figure } from "../../result/figure";
import { togglePick } from "../../trace/expression/compose";
import { setClause, useClause } from "../state/route";
import type { OnAim } from "../state/use-aim";
import { Tooltip } from "./Tooltip";
import { type Turn, turnBy } from "./turn";
import { useDrag } from "./use-drag";
import { type Span, zoomed } from "./zoom";

export interface ChartHandlers {
  onAim?: OnAim;
  onZoom?(span: Span): void;
  onTurn?(turn: Turn): void;
  /** A mark was clicked that stands for parameters, such as a point of the elbow curve. */
  onSet?(parameters: Record<string, number>): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const TURN_PIXELS = 10;
const ZOOM_PER_WHEEL_PIXEL = 1.004;

/** Lies over a chart's plot, and takes the pointer and the keyboard. */
export function Overlay({
  figure,
  plot,
  onAim,
  onZoom,
  onTurn,
  onSet,
}: { figure: Figure; plot: Plot } & ChartHandlers) {
  const element = useRef<HTMLDivElement>(null);
  const station = useRef(-1);
  const [spot, setSpot] = useState<Pixel>();
  const current = useClause(figure.source);
  const reading = spot && probe(figure, plot, spot);

  function onClick(at: Pixel, adding: boolean) {
    const { select, set } = probe(figure, plot, at) ?? {};
    if (set) onSet?.(set);
    else if (select) setClause(figure.source, togglePick(current, select, adding));
    else if (figure.brush) setClause(figure.source, "");
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const isVertical = key === "ArrowUp" || key === "ArrowDown";
    if (key in STEPS && figure.camera && !shiftKey) {
      const pixels = STEPS[key] * TURN_PIXELS;
      onTurn?.(isVertical ? turnBy(0, pixels) : turnBy(pixels, 0));
      setSpot(undefined);
    } else if (key in STEPS) {
      const stations = stationsOf(figure, plot);
      const stride = (isVertical && figure.y.bands && figure.x.bands?.length) || 1;
      station.current = Math.min(
        Math.max(station.current + STEPS[key] * stride, 0),
        stations.length - 1,
      );
      setSpot(stations[station.current]);
    } else if (spot && (key === "Enter" || key === " ")) onClick(spot, shiftKey);
    else if (key === "Escape") setClause(figure.source, "");
    else return;
    event.preventDefault();
  }

  const { handlers, area } = useDrag(figure, plot, {
    onAim,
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
      const about = (event.clientX - target.getBoundingClientRect().left) / target.clientWidth;
      onZoom?.(zoomed([x.from, x.to], zoomBounds, ZOOM_PER_WHEEL_PIXEL ** event.deltaY, about));
    };
    target.addEventListener("wheel", onWheel, { passive: false });
    return () => target.removeEventListener("wheel", onWheel);
  }, [figure, onZoom]);

  const drags = figure.brush || figure.zoomBounds;
  const resting = figure.camera ? "grab" : "default";
  const arrows = figure.camera ? "Arrow keys turn it, and with Shift" : "Arrow keys";
  return (
    <>
      <div
        ref={element}
        className="overlay"
        style={{
          ...plot,
          cursor: drags ? "crosshair" : reading?.select || reading?.set ? "pointer" : resting,
        }}
        role="application"
        aria-roledescription="chart"
        aria-label={`${figure.title}. ${arrows} move between marks, Enter selects one, and Escape clears.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it handles the keys that its label lists
        tabIndex={0}
        onKeyDown={onKeyDown}
        onBlur={() => setSpot(undefined)}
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

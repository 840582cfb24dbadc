import { max, mean, quantile, range } from "d3-array";
import { lineOf } from "../../figures/charts/lines";
import type { Figure, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Row } from "../../figures/table";
import { formatNumber } from "../../trace/format";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { policyMenu } from "../charts/menus";
import { elapsedAxis } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";

const [POINTS, MOST_SAMPLES_PER_POINT] = [240, 20];
/** The share of a lane that its tasks take. Its load is drawn in the rest. */
const DEPTH = 0.45;

export interface Detail {
  /** Each host's background load, which loops from time 0. */
  loads: { step: number; load: Float64Array }[];
  byForecast: Row[];
  stays: Record<string, LaneInterval[]>;
}

export function explain(
  { scores, detail, clock }: StudyOutcome<Assumptions, MetricId, Detail>,
  viewport: Viewport,
) {
  const { menu, pair } = policyMenu(viewport, scores, "last-reading");
  const end = max(pair, ({ id }) => max(detail.stays[id], ({ to }) => to)) ?? 1;
  const highest = max(detail.loads, ({ load }) => quantile(load, 0.98)) || 1;
  const figures = pair.map(({ id, name }): Figure => {
    const figure = lanesFigure(
      {
        id: `hosts-${id}`,
        title: `Tasks and load (${name})`,
        hint: `Each row shows a host's tasks above its background load, on a scale from 0 to ${formatNumber(highest)}`,
      },
      clock,
      {
        x: elapsedAxis(end),
        y: { label: "Host", lanes: detail.loads.length },
        kinds: [
          { name: "Task", colour: "selected" },
          { name: "Out of memory", colour: "alert" },
        ],
        intervals: detail.stays[id],
        depth: DEPTH,
      },
      viewport,
    );
    return { ...figure, layers: [...figure.layers, ...loadLines(figure, detail, highest)] };
  });
  return { menus: [menu], figures };
}

function loadLines({ x }: Figure, { loads }: Detail, highest: number): Layer[] {
  const width = (x.to - x.from) / POINTS;
  return loads.map(({ step, load }, host) => {
    const samples = range(Math.min(Math.ceil(width / step), MOST_SAMPLES_PER_POINT));
    const at = (time: number) => load[Math.floor(time / step) % load.length];
    const times = range(POINTS).map((point) => x.from + point * width);
    const values = times.map(
      (time) => mean(samples, (i) => at(time + (i * width) / samples.length)) ?? 0,
    );
    const marks = times.map((time, i) => ({
      x: time + width / 2,
      y: host + 0.55 + (0.95 - DEPTH) * Math.min(1, values[i] / highest),
    }));
    const items = {
      x: Float64Array.from(marks, (mark) => mark.x),
      y: Float64Array.from(marks, (mark) => mark.y),
      more: [{ label: "Load", unit: "number" as const, values: Float64Array.from(values) }],
    };
    return {
      ...lineOf({ label: `Load of host ${host + 1}`, colour: "ink" }, marks),
      guide: true,
      items,
    };
  });
}

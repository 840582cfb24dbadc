import {
  RESPONSE_JOBS,
  twoSmootherDetector,
  wideningAfter,
} from "../../../engines/prediction/per-class/alarms";
import { ClassState } from "../../../engines/prediction/per-class/class-state";
import { ALL_MODELS } from "../../../engines/prediction/per-class/models";
import { logOf } from "../../../engines/prediction/predictor";
import { linearAxis, logAxis, signedAxis } from "../../../figures/charts/axes";
import { lineOf } from "../../../figures/charts/lines";
import { jobMark, scatterLayers } from "../../../figures/charts/scatter";
import type { Axis, Colour, Figure, Layer } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { cached } from "../../../math/cache";
import { gather, indicesWhere } from "../../../math/order";
import { TwoSmoothers } from "../../../math/two-smoothers";
import type { Jobs } from "../../../trace/jobs";
import { forecastLayers, stepNote, stepped } from "../charts";
import type { AlarmsParameters } from "./declaration";
import type { AlarmsRun } from "./run";

export type DetectorStates = ReturnType<typeof detectorStates>;

/**
 * The detector's state after each of a class's jobs. `value`, `fast` and `slow` are converted back
 * from logarithms.
 */
const detectorStates = cached((jobs: Jobs, rows: Uint32Array, parameters: AlarmsParameters) => {
  const runtime = jobs.numbers("runtime");
  const detector = new TwoSmoothers(parameters);
  const state = new ClassState(ALL_MODELS, twoSmootherDetector(parameters, detector));
  const [value, fast, slow, difference, limit, sinceAlarm, horizon] = Array.from(
    { length: 7 },
    () => new Float64Array(rows.length),
  );
  for (const [i, job] of rows.entries()) {
    state.add(logOf(runtime[job]), NaN);
    value[i] = Math.exp(detector.latest);
    fast[i] = Math.exp(detector.fast);
    slow[i] = Math.exp(detector.slow);
    difference[i] = detector.difference;
    limit[i] = detector.limit || 0;
    sinceAlarm[i] = state.response?.sinceAlarm ?? Infinity;
    horizon[i] = state.response?.horizon ?? 0;
  }
  return { value, fast, slow, difference, limit, sinceAlarm, horizon };
});

/** A response lasts only a few jobs, so the figures start zoomed in on this many jobs. */
const FIRST_SHOWN = 300;
const MAX_MARKERS = 500;
const WATCHED = { runtimes: ["Run time", "duration"], errors: ["Error", "ratio"] } as const;

/**
 * The detector and the response to its alarms, for a range of a class's jobs in completion order.
 */
export function alarmFigures(view: AlarmsRun, all: Uint32Array, name: string, viewport: Viewport) {
  const { jobs, parameters, result } = view;
  const states = detectorStates(jobs, all, parameters);
  const [from, to] = viewport.zoom ?? [0, FIRST_SHOWN];
  const end = Math.min(Math.ceil(to), all.length);
  const first = Math.max(0, Math.min(Math.floor(from), end - 1));
  const rows = all.subarray(first, end);
  const part = (key: keyof DetectorStates) => states[key].subarray(first, end);
  const since = part("sinceAlarm");
  const x: Axis = {
    ...linearAxis("Job number, in completion order", "count", []),
    from: first,
    to: end,
  };
  const xs = since.map((_, i) => first + i + 0.5);

  const line = (label: string, colour: Colour, values: Float64Array) =>
    lineOf({ label, colour }, stepped(values, first));
  const dots = (id: string, y: Axis, ys: Float64Array) =>
    scatterLayers(jobs, { id, x, y, xs, ys }, [{ name: "Jobs", colour: "ink" }], viewport);
  const figure = (id: string, title: string, hint: string, y: Axis, layers: Layer[]): Figure => ({
    id,
    source: "alarms",
    title,
    hint: hint + stepNote(rows.length),
    tip: "Drag to zoom",
    clock: jobs.clock,
    x,
    y,
    layers,
    zoomBounds: [0, all.length],
    legend: layers.length > 1,
  });

  const raised = indicesWhere(rows.length, (i) => since[i] === 0);
  const isCrowded = raised.length > MAX_MARKERS;
  const alarms: Layer = {
    kind: "markers",
    name: isCrowded ? "Alarm (zoom in to see them)" : "Alarm",
    colour: "alert",
    marks: Array.from(isCrowded ? [] : raised, (i) => ({
      x: xs[i],
      note: jobMark(jobs, rows[i]).note,
    })),
  };
  const [label, unit] = WATCHED[parameters.watch];
  const watchedAxis = logAxis(label, unit, part("value"), part("slow"), part("fast")).axis;
  const runtimes = gather(jobs.numbers("runtime"), rows);
  const runtimeAxis = logAxis("Run time", "duration", runtimes).axis;
  const difference = line("Fast less slow", 2, part("difference"));
  const limits = stepped(part("limit"), first).map(({ x, y }) => ({ x, low: -y, high: y }));
  const reach = [
    ...difference.marks.map(({ y }) => y),
    ...limits.flatMap(({ low, high }) => [low, high]),
  ];
  return {
    smoothers: figure(
      "smoothers",
      `Smoothers and alarms of ${name}`,
      `${label}s in completion order, with their fast and slow moving averages`,
      watchedAxis,
      [
        alarms,
        line("Fast", 0, part("fast")),
        line("Slow", 1, part("slow")),
        ...dots("smoothers", watchedAxis, part("value")),
      ],
    ),
    difference: figure(
      "difference",
      "Fast minus slow smoother",
      `On a log scale; ${parameters.runLength} in a row beyond the threshold raise an alarm`,
      signedAxis("Difference", "number", reach),
      [{ kind: "band", name: "Threshold", colour: 1, marks: limits }, alarms, difference],
    ),
    response: figure(
      "response",
      "Forecasts with alarm response",
      "Run times, and the forecasts made at submission",
      runtimeAxis,
      [
        ...forecastLayers(result.model[0].issued, rows, runtimeAxis, first),
        alarms,
        ...dots("response", runtimeAxis, runtimes),
      ],
    ),
    horizon: figure(
      "horizon",
      "Horizon after an alarm",
      "How many jobs since the change the forecast rests on; at 0, it is the usual forecast",
      linearAxis("Jobs", "count", [parameters.runLength + RESPONSE_JOBS]),
      [line("Horizon", "selected", part("horizon"))],
    ),
    widening: figure(
      "widening",
      "Interval widening",
      "Factor applied to the interval's width on a log scale",
      linearAxis("Factor", "ratio", [wideningAfter(0)]),
      [line("Widening", "selected", since.map(wideningAfter))],
    ),
  };
}

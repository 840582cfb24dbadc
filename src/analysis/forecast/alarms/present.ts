import { gather, indicesWhere } from "../../../math/order";
import { TwoSmoothers } from "../../../math/two-smoothers";
import type { Presentation, Shown, Viewport } from "../../../result/analysis";
import type { Axis, Colour, Figure, Layer } from "../../../result/figure";
import type { Jobs } from "../../../trace/jobs";
import { linearAxis, logAxis, signedAxis } from "../../charts/axes";
import { jobMark, scatterLayers } from "../../charts/scatter";
import { forecastLayers, stepNote, stepped } from "../band";
import { accuracyByClass, chosenClass, forecastClasses } from "../class-table";
import { lineOf } from "../lines";
import { horizonAfter, wideningAfter } from "../predictors/per-class/class-state";
import { logOf } from "../predictors/predictor";
import { inOrderOfEnd } from "../scored";
import { accuraciesOf } from "../scores";
import type { AlarmsParameters } from "./declaration";
import { responseTable } from "./responses";
import type { Response } from "./run";

/** Alarms are only a few jobs apart, so the figures open on a stretch in which they can be told apart. */
const FIRST_SHOWN = 300;
const MOST_MARKERS = 500;

export function present(
  [shown]: Shown<AlarmsParameters, Response[]>[],
  viewport: Viewport,
): Presentation {
  const { jobs, selection, parameters, result } = shown;
  const classes = forecastClasses(jobs, parameters.by);
  const code = chosenClass(jobs, classes, parameters.class, selection.ignoring("alarms"));
  const [members, name] = [classes.members[code], classes.name(code)];
  const [reacting, plain] = result.model.map(({ issued }) => accuraciesOf(jobs, issued));
  return {
    stats: [],
    tables: [
      accuracyByClass(jobs, selection, parameters.by, { With: reacting, Without: plain }),
      responseTable(jobs, result.model, name, members),
      ...result.tables,
    ],
    figures: figures(shown, inOrderOfEnd(jobs, members), name, viewport),
  };
}

/** The detector's state after each of a class's jobs. */
function watched(jobs: Jobs, rows: Uint32Array, constants: AlarmsParameters) {
  const runtime = jobs.numbers("runtime");
  const detector = new TwoSmoothers(constants);
  const column = () => new Float64Array(rows.length);
  const states = {
    fast: column(),
    slow: column(),
    difference: column(),
    limit: column(),
    since: column(),
  };
  let since = Infinity;
  for (const [i, job] of rows.entries()) {
    since = detector.add(logOf(runtime[job])) ? 0 : since + 1;
    states.fast[i] = Math.exp(detector.fast);
    states.slow[i] = Math.exp(detector.slow);
    states.difference[i] = detector.difference;
    states.limit[i] = detector.limit || 0;
    states.since[i] = since;
  }
  return states;
}

function figures(
  { jobs, parameters, result }: Shown<AlarmsParameters, Response[]>,
  all: Uint32Array,
  name: string,
  viewport: Viewport,
): Figure[] {
  const states = jobs.memo(
    all,
    "watched",
    () => watched(jobs, all, parameters),
    JSON.stringify(parameters),
  );
  const [from, to] = viewport.zoom ?? [0, FIRST_SHOWN];
  const end = Math.min(Math.ceil(to), all.length);
  const first = Math.max(0, Math.min(Math.floor(from), end - 1));
  const rows = all.subarray(first, end);
  const since = states.since.subarray(first, end);
  const line = (label: string, colour: Colour, values: Float64Array) =>
    lineOf({ label, colour }, stepped(values, first));
  const shown = (key: keyof typeof states) => states[key].subarray(first, end);

  const x: Axis = {
    label: "Job, in order of ending",
    unit: "count",
    scale: "linear",
    from: first,
    to: end,
  };
  const ys = gather(jobs.numbers("runtime"), rows);
  const y = logAxis("Run time", "duration", ys, shown("slow"), shown("fast")).axis;
  const dots = (id: string) => {
    const xs = ys.map((_, i) => first + i + 0.5);
    return scatterLayers(jobs, { id, x, y, xs, ys }, [{ name: "Jobs", colour: "ink" }], viewport);
  };
  const raised = indicesWhere(rows.length, (i) => since[i] === 0);
  const marks = Array.from(raised, (i) => ({
    x: first + i + 0.5,
    note: ["Alarm", ...(jobMark(jobs, rows[i]).note ?? [])],
  }));
  const alarms: Layer[] =
    marks.length > MOST_MARKERS ? [] : [{ kind: "markers", name: "Alarm", colour: "alert", marks }];
  const difference = line("Fast less slow", 2, shown("difference"));
  const limits = stepped(shown("limit"), first).map(({ x, y }) => ({ x, low: -y, high: y }));
  const frame = (id: string, title: string, hint: string) => ({
    id,
    source: "alarms",
    title,
    hint: hint + stepNote(rows.length),
    tip: "Drag to zoom",
    clock: jobs.clock,
    x,
    zoomBounds: [0, all.length] as [number, number],
    legend: true,
  });
  const horizon = since.map(horizonAfter);
  return [
    {
      ...frame(
        "smoothers",
        `Smoothers and alarms of ${name}`,
        alarms.length > 0 ? "In order of ending" : "Zoom in to see the alarms",
      ),
      y,
      layers: [
        ...alarms,
        line("Fast", 0, shown("fast")),
        line("Slow", 1, shown("slow")),
        ...dots("smoothers"),
      ],
    },
    {
      ...frame(
        "difference",
        "The smoothers' difference",
        `In logarithms; ${parameters.runLength} on end beyond the threshold raise an alarm`,
      ),
      y: signedAxis("Difference", "number", [
        ...difference.marks.map(({ y }) => y),
        ...limits.flatMap(({ low, high }) => [low, high]),
      ]),
      layers: [
        { kind: "band", name: "Threshold", colour: "unbrushed", marks: limits },
        ...alarms,
        difference,
      ],
    },
    {
      ...frame("response", "Forecasts with the response", "As issued at each job's submission"),
      y,
      layers: [
        ...forecastLayers(result.model[0].issued, rows, y, first),
        ...alarms,
        ...dots("response"),
      ],
    },
    {
      ...frame(
        "horizon",
        "Horizon",
        "How many unfinished jobs use the class's forecast; at 32, all do",
      ),
      y: linearAxis("Jobs", "count", horizon),
      legend: false,
      layers: [line("Horizon", "selected", horizon)],
    },
    {
      ...frame("widening", "Widening", "The factor on the interval's logarithmic width"),
      y: linearAxis("Factor", "ratio", [wideningAfter(0)]),
      legend: false,
      layers: [line("Widening", "selected", since.map(wideningAfter))],
    },
  ];
}

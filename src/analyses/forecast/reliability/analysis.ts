import { mean, range, sum } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import { scoredJobs } from "../../../engines/prediction/scored";
import { linearAxis } from "../../../figures/charts/axes";
import { histogram } from "../../../figures/charts/histogram";
import { guide, lineOf } from "../../../figures/charts/lines";
import type { Figure } from "../../../figures/figure";
import { cached } from "../../../math/cache";
import { gather, sortOrder } from "../../../math/order";
import { counted } from "../../../trace/format";
import { namedBars } from "../charts";
import { type ReliabilityParameters, VALUES } from "./declaration";
import { estimatorTable, type ReliabilityModel, splitAt } from "./run";

export { run } from "./run";

type ReliabilityRun = RunView<ReliabilityParameters, ReliabilityModel>;

const THRESHOLDS = range(21).map((step) => step / 20);
const accuracyAxis = (label: string) => linearAxis(label, "number", [1]);

const inOrderOf = cached((values: Float64Array, rows: Uint32Array) =>
  gather(rows, sortOrder(gather(values, rows))).filter((job) => values[job] >= 0),
);

export function present([view]: ReliabilityRun[]) {
  const { label, jobs, selection, parameters, result } = view;
  const { model } = result;
  const selected = selection.rows();
  const isSelected = (job: number) => !selected || selected.has(job);
  const scored = scoredJobs(jobs).rows;
  const rows = scored.filter(isSelected);
  const ascending = inOrderOf(model.trees, scored);
  const table = estimatorTable(jobs, model, rows);
  const values = {
    ...splitAt(model, rows, parameters.threshold),
    explained: table.rows[0].explained,
  };
  return {
    stats: Object.entries(values).map(([key, value]) => ({ ...VALUES[key], value })),
    tables: { estimators: table },
    figures: {
      deciles: deciles(view, ascending.filter(isSelected)),
      thresholds: byThreshold(view, rows),
      expected: histogram(jobs, selection, `${label}.expectedAccuracy`, {
        scale: "linear",
        bins: 20,
      }),
      features: gains(view),
    },
  };
}

function deciles({ jobs, result }: ReliabilityRun, ascending: Uint32Array): Figure {
  const { trees, achieved } = result.model;
  const marks = range(10)
    .map((i) => ascending.subarray((i * ascending.length) / 10, ((i + 1) * ascending.length) / 10))
    .filter((rows) => rows.length > 0)
    .map((rows) => ({
      x: mean(rows, (job) => trees[job]) ?? NaN,
      y: mean(rows, (job) => achieved[job]) ?? NaN,
      note: [counted(rows.length, "job")],
    }));
  return {
    id: "deciles",
    source: "deciles",
    title: "Achieved vs expected accuracy",
    hint: "One dot per decile of expected accuracy",
    clock: jobs.clock,
    x: accuracyAxis("Expected accuracy"),
    y: accuracyAxis("Achieved accuracy"),
    titledAxes: true,
    layers: [
      guide("As expected", { x: 0, y: 0 }, { x: 1, y: 1 }),
      { kind: "points", name: "Jobs", colour: "selected", radius: 4, marks },
    ],
  };
}

function byThreshold({ jobs, result, parameters }: ReliabilityRun, rows: Uint32Array): Figure {
  const splits = THRESHOLDS.map((x) => ({ x, ...splitAt(result.model, rows, x) }));
  const curve = (label: string, colour: number, key: "reliable" | "reliableAccuracy") =>
    lineOf(
      { label, colour },
      splits.map((split) => ({ x: split.x, y: split[key] })),
    );
  const { threshold } = parameters;
  return {
    id: "thresholds",
    source: "thresholds",
    title: "Effect of the threshold",
    hint: "Share of forecasts classed as reliable, and their mean accuracy",
    clock: jobs.clock,
    x: accuracyAxis("Threshold"),
    y: accuracyAxis("Share or accuracy"),
    titledAxes: true,
    legend: true,
    layers: [
      guide("The chosen threshold", { x: threshold, y: 0 }, { x: threshold, y: 1 }),
      curve("Share that is reliable", 0, "reliable"),
      curve("Their accuracy", 1, "reliableAccuracy"),
    ],
  };
}

function gains({ jobs, result }: ReliabilityRun): Figure {
  const used = [...result.model.gains].filter(([, gain]) => gain > 0).sort((a, b) => b[1] - a[1]);
  const total = sum(used, ([, gain]) => gain);
  return {
    id: "features",
    source: "features",
    title: "Feature importance",
    hint: "Each feature's share of the squared error that the trees removed",
    clock: jobs.clock,
    ...namedBars(
      "Feature",
      { label: "Error removed", unit: "share" },
      used.map(([name, gain]) => [name, gain / total]),
    ),
    missing:
      used.length > 0
        ? undefined
        : "No feature separates accurate forecasts from inaccurate ones here.",
  };
}

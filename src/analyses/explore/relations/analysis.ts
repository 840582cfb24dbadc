import { range, sum } from "d3-array";
import type { Result, RunView } from "../../../contracts/analysis";
import { linearAxis } from "../../../figures/charts/axes";
import { binned } from "../../../figures/charts/binning";
import { splitBy, stackedBars } from "../../../figures/charts/categories";
import { barLayers, missingNote } from "../../../figures/charts/histogram";
import { jobScatter } from "../../../figures/charts/job-scatter";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Axis, Figure, Layer, LayerOf } from "../../../figures/figure";
import { statsOf, type Viewport } from "../../../figures/presentation";
import { binsOf } from "../../../math/bins";
import { cached } from "../../../math/cache";
import { runningSum } from "../../../math/random";
import { sumOf, tallyOf } from "../../../query/aggregates";
import { quantilesOf } from "../../../query/quantiles";
import type { RowSet } from "../../../query/row-set";
import { counted, formatValue, inSentence } from "../../../trace/format";
import { hasHours, hoursOf, type Jobs } from "../../../trace/jobs";
import { RESOURCES, type Resource, resourceOf } from "../../../trace/resources";
import { topClassesFigure } from "../top-classes";
import { type RelationsParameters, valuesFor } from "./declaration";
import { waitsFigure } from "./waits";

const LOST_STATUSES = ["failed", "timeout"];

export function run(jobs: Jobs, { resource }: RelationsParameters): Result<null> {
  const values = {
    ...valuesOf(jobs, resourceOf(jobs, resource)),
    lostCoreHours: lostHoursOf(jobs, RESOURCES.cores),
  };
  return { values, tables: [], columns: {}, notes: [], model: null };
}

function lostHoursOf(jobs: Jobs, resource: Resource, rows?: RowSet): number {
  if (!jobs.has("status") || !hasHours(jobs, resource)) return NaN;
  const { codes, texts } = jobs.texts("status");
  const byStatus = tallyOf(rows, codes, texts.length, hoursOf(jobs, resource));
  return sum(byStatus, (hours, code) => (LOST_STATUSES.includes(texts[code]) ? hours : 0));
}

function valuesOf(jobs: Jobs, resource: Resource, rows?: RowSet) {
  const lostHours = lostHoursOf(jobs, resource, rows);
  const shares = concentration(jobs, resource, rows);
  return {
    medianAccuracy: quantilesOf(rows, accuracies(jobs), 0.5)[0],
    lostHours,
    lostShare: lostHours / sumOf(rows, hoursOf(jobs, resource)).sum,
    topTenthShare: shares[Math.ceil(shares.length / 10) - 1] ?? NaN,
    gini: shares.length === 0 ? NaN : (2 * sum(shares) - 1) / shares.length - 1,
  };
}

/** The share of its requested time that each job ran for. */
const accuracies = cached((jobs: Jobs) => {
  const [runtime, requested] = jobs.valuesOf("runtime", "requestedTime");
  const shares = new Float64Array(jobs.count);
  for (let job = 0; job < shares.length; job++) shares[job] = runtime[job] / requested[job];
  return shares;
});

/** The share of the use that goes to the heaviest user, to the heaviest two, and so on. */
function concentration(jobs: Jobs, resource: Resource, rows?: RowSet): Float64Array {
  const { codes, texts } = jobs.texts("user");
  const counts = tallyOf(rows, codes, texts.length);
  const use = tallyOf(rows, codes, texts.length, hoursOf(jobs, resource)).filter(
    (_, user) => counts[user] > 0,
  );
  const sums = runningSum(use.sort().reverse());
  const whole = sums[sums.length - 1];
  return whole > 0 ? sums.map((part) => part / whole) : new Float64Array();
}

type RelationsRun = RunView<RelationsParameters, null>;

const ACCURACY_BINS = 20;
const MAX_POINTS = 300;

export function present([view]: RelationsRun[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = view;
  const resource = resourceOf(jobs, parameters.resource);
  const outcomes = topClassesFigure(jobs, selection, "status", resource);
  const selected = selection.rows() && valuesOf(jobs, resource, selection.rows());
  return {
    stats: statsOf(valuesFor(resource.hoursLabel), result.values, selected),
    figures: {
      all: [
        againstRuntime(view, resource.size, viewport),
        againstRuntime(view, "requestedTime", viewport),
        accuracyFigure(view),
        waitsFigure(jobs, selection, resource),
        {
          ...outcomes,
          id: "outcomes",
          title: `${outcomes.x.label} by job status`,
          hint: "Total for each status, largest first",
          y: { ...outcomes.y, from: outcomes.y.bands?.length || 1 },
          titledAxes: true,
        },
        concentrationFigure(view, resource),
      ],
    },
  };
}

const diagonal = (name: string, from: number, to: number): Layer => ({
  kind: "line",
  name,
  colour: "ink",
  guide: true,
  marks: [from, to].map((end) => ({ x: end, y: end })),
});

function againstRuntime(
  { jobs, selection, parameters }: RelationsRun,
  field: string,
  viewport: Viewport,
): Figure {
  const [x, y] = [field, "runtime"].map((name) => binned(jobs, name, parameters));
  const figure = {
    ...jobScatter(jobs, selection, { id: `runtime-by-${field}`, x, y }, viewport),
    titledAxes: true,
    missing: missingNote(jobs, field) ?? missingNote(jobs, "runtime"),
  };
  const [from, to] = [Math.max(x.axis.from, y.axis.from), Math.min(x.axis.to, y.axis.to)];
  if (field !== "requestedTime" || x.axis.scale !== y.axis.scale || from >= to) return figure;
  return {
    ...figure,
    hint: "One dot per job; jobs on the diagonal used their whole request",
    layers: [...figure.layers, diagonal("Whole request", from, to)],
  };
}

function accuracyFigure({ jobs, selection }: RelationsRun): Figure {
  const id = "accuracy";
  const edges = range(ACCURACY_BINS + 2).map((i) => i / ACCURACY_BINS);
  const percent = (share: number) => formatValue(share, "share", jobs.clock);
  const bins = edges.slice(1).map((to, i) => ({
    from: edges[i],
    to,
    note: [to > 1 ? "100% or more" : `${percent(edges[i])} – ${percent(to)}`],
  }));
  const binOf = binsOf(accuracies(jobs), edges.with(-1, Infinity));
  const rows = selection.rows(id);
  const heights = tallyOf(rows, binOf, bins.length);
  const hasStatus = jobs.has("status");
  return {
    id,
    source: id,
    title: "Accuracy of requested times",
    hint: `Number of jobs${hasStatus ? ", stacked by status" : ""}; the last bar is 100% or more`,
    clock: jobs.clock,
    x: {
      label: "Run time / requested time",
      unit: "share",
      scale: "linear",
      from: 0,
      to: edges[edges.length - 1],
    },
    y: linearAxis("Jobs", "count", heights),
    layers: hasStatus
      ? stackedBars(splitBy(jobs, "status"), { bins, binOf }, rows).layers
      : barLayers(subsetsWithin(undefined), "x", bins, () => heights),
    titledAxes: true,
    legend: true,
    missing: missingNote(jobs, "requestedTime") ?? missingNote(jobs, "runtime"),
  };
}

function concentrationFigure({ jobs, selection }: RelationsRun, resource: Resource): Figure {
  const { hoursLabel } = resource;
  const { clock } = jobs;
  const curves = subsetsWithin(selection.rows()).map(
    ({ name, colour, rowSet }): LayerOf<"line"> => {
      const shares = concentration(jobs, resource, rowSet);
      const { length } = shares;
      const counts =
        length > 0 ? [...range(1, length, Math.ceil(length / MAX_POINTS)), length] : [];
      const marks = counts.map((count) => ({
        x: count / length,
        y: shares[count - 1],
        note: [
          `${formatValue(shares[count - 1], "share", clock)} goes to ${count} of ${counted(length, "user")}`,
        ],
      }));
      return {
        kind: "line",
        name: selection.rows() ? name : hoursLabel,
        colour,
        plain: true,
        marks: [{ x: 0, y: 0 }, ...marks],
      };
    },
  );
  const shareOf = (label: string): Axis => ({
    label,
    unit: "share",
    scale: "linear",
    from: 0,
    to: 1,
  });
  return {
    id: "concentration",
    source: "concentration",
    title: "Concentration of usage among users",
    hint: `Cumulative share of ${inSentence(hoursLabel)}; the diagonal is equal usage`,
    clock,
    x: shareOf("Users, heaviest first"),
    y: shareOf(hoursLabel),
    layers: [diagonal("Equal use", 0, 1), ...curves],
    titledAxes: true,
    missing: missingNote(jobs, "user") ?? missingNote(jobs, resource.hours),
  };
}

import { greatest } from "d3-array";
import { widened } from "../../math/numbers";
import { gather } from "../../math/order";
import { knownValues, totals } from "../../math/statistics";
import { inSentence } from "../../trace/format";
import { hoursOf, type Jobs } from "../../trace/jobs";
import { boundedSlowdowns, DEFAULT_TAU } from "../../trace/metrics";
import type { Resource } from "../../trace/resources";
import type { Finding } from "./findings";
import { isAboutWaits } from "./kinds";

/** The headline figure that excluding some jobs changes most, and its relative change. */
export interface Effect {
  figure: string;
  change: number;
}

interface Headline {
  label: string;
  isWait?: boolean;
  without(rows: Uint32Array): number;
}

const NO_ROWS = new Uint32Array();

/** Each finding's effect takes time in proportion to its own jobs, not to the log's. */
export function effectsIn(jobs: Jobs, resource: Resource): (finding: Finding) => Effect {
  const [wait, runtime] = jobs.numbersOf("wait", "runtime");
  const slowdown = boundedSlowdowns(wait, runtime, DEFAULT_TAU);
  const headlines: Headline[] = [
    { label: "Number of jobs", without: (rows) => jobs.count - rows.length },
    {
      label: `Total of ${inSentence(resource.hoursLabel)}`,
      without: totalOf(widened(hoursOf(jobs, resource)), "sum"),
    },
    { label: "Mean run time", without: totalOf(runtime, "mean") },
    { label: "Median run time", without: medianOf(runtime) },
    { label: "Mean wait", isWait: true, without: totalOf(wait, "mean") },
    { label: "Mean slowdown", without: totalOf(slowdown, "mean") },
  ];
  const figures = headlines.map((each) => ({ ...each, whole: each.without(NO_ROWS) }));
  return ({ kind, rows }) => {
    const effects = figures
      .filter(({ isWait }) => kind !== "gap" && (isWait || !isAboutWaits(kind)))
      .map(({ label, whole, without }) => ({ figure: label, change: without(rows) / whole - 1 }))
      .filter(({ change }) => Number.isFinite(change));
    return greatest(effects, sizeOf) ?? { figure: "", change: 0 };
  };
}

/** Halving a figure counts as much as doubling it. */
export const sizeOf = ({ change }: Effect) => Math.abs(Math.log(Math.max(1 + change, 1e-9)));

function totalOf(values: Float64Array, wanted: "sum" | "mean"): Headline["without"] {
  const all = totals(values);
  return (rows) => {
    const own = totals(gather(values, rows));
    const rest = Math.max(0, all.sum - (own.sum || 0));
    return wanted === "sum" ? rest : rest / (all.count - own.count);
  };
}

function medianOf(values: Float64Array): Headline["without"] {
  const sorted = knownValues(values).sort();
  return (rows) => {
    const removed = knownValues(gather(values, rows)).sort();
    function atRank(rank: number) {
      for (const value of removed) if (value <= sorted[rank]) rank++;
      return sorted[rank];
    }
    const middle = (sorted.length - removed.length - 1) / 2;
    return (atRank(Math.floor(middle)) + atRank(Math.ceil(middle))) / 2;
  };
}

const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumSignificantDigits: 2 });
const times = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 2 });
const NEGLIGIBLE = 0.001;

/** As in "Without those jobs, the log's mean wait is 12% lower." */
export function effectSentence({ figure, change }: Effect, jobs: number): string {
  const without = `Without ${jobs > 1 ? "those jobs" : "it"}`;
  if (Math.abs(change) < NEGLIGIBLE) return "Its effect is under 0.1%.";
  const fall = change > -1 && change <= -0.995 ? "over 99%" : percent.format(-change);
  const amount =
    change >= 1
      ? `${times.format(1 + change)} times as high`
      : change > 0
        ? `${percent.format(change)} higher`
        : `${fall} lower`;
  return `${without}, the log's ${inSentence(figure)} is ${amount}.`;
}

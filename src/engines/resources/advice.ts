import { tally } from "../../math/bins";
import { totals } from "../../math/statistics";
import { MEASURED_RESOURCES, usedHoursOf } from "../../trace/efficiency";
import { counted, formatNumber, formatValue, inSentence, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES } from "../../trace/resources";
import {
  type Asked,
  PATTERNS,
  type Pattern,
  patternCodes,
  WASTE_UNITS,
  type Wasted,
  wastedHours,
} from "./patterns";
import { REQUEST_FIELDS, type Suggestion, suggestionsFor } from "./requests";

/** A GPU job is judged by its GPUs first. */
export const ASKED: Asked[] = ["gpus", "cores", "memory", "nodes", "time"];
export const WASTED: Wasted[] = ["gpus", "stranded", ...ASKED.slice(1)];

export interface PatternFound {
  pattern: Pattern;
  jobs: number;
  /** In `WASTE_UNITS`. */
  hours: number;
  /** What the jobs did, and what that wasted. */
  text: string;
}

export interface Advice extends Suggestion {
  text: string;
}

/** An amount of a request, as in "8 cores" or "2 h". */
export function writeRequest({ clock }: Jobs, of: Asked, amount: number): string {
  if (of === "time") return formatValue(amount, "duration", clock);
  if (of === "memory") return formatValue(amount, "mebibytes", clock);
  const noun = of === "cores" ? "core" : RESOURCES[of].one;
  return amount === 0 ? `no ${noun}` : `${formatNumber(amount)} ${noun}${amount > 1 ? "s" : ""}`;
}

/** What tells some similar jobs from their owner's others, as in "of 8 cores and 2 GPUs in gpu". */
export function describeSimilar(jobs: Jobs, { of, rows }: Suggestion): string {
  const shared = (field: string) => {
    const { codes, texts } = jobs.texts(field);
    return rows.every((job) => codes[job] === codes[rows[0]]) ? texts[codes[rows[0]]] : undefined;
  };
  const sizes = MEASURED_RESOURCES.flatMap((each) => {
    const amount = jobs.values(REQUEST_FIELDS[each])[rows[0]];
    return each !== of && amount > 0 ? writeRequest(jobs, each, amount) : [];
  });
  const [name, partition] = [shared("name"), shared("partition")];
  const place = partition && (/^\d+$/.test(partition) ? `partition ${partition}` : partition);
  return [
    name && `named ${name}`,
    sizes.length > 0 && `with ${listed.format(sizes)}`,
    place && `in ${place}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Slurm records the peak of GPU use, so idle GPU time is a lower bound. */
export const writeWaste = (of: Wasted, hours: number) =>
  `${of === "gpus" ? "at least " : ""}${formatNumber(hours)} ${WASTE_UNITS[of]}`;

export function adviceText(jobs: Jobs, suggestion: Suggestion): string {
  const { of, rows, asked, suggested, checked, tooSmall, died, freed } = suggestion;
  const [before, after] = [asked, suggested].map((amount) => writeRequest(jobs, of, amount));
  const similar =
    `${counted(rows.length, rows.length > 1 ? "similar job" : "job")} ${describeSimilar(jobs, suggestion)}`.trim();
  const short = `${tooSmall === 0 ? "none" : formatNumber(tooSmall)} of the ${formatNumber(checked)}`;
  if (died > 0) {
    const deaths = `${died < rows.length ? `${formatNumber(died)} of ` : ""}${similar} died out of memory at ${before}.`;
    return Number.isNaN(suggested)
      ? `${deaths} For those, ask for more. Too few others show how much is enough.`
      : `${deaths} For those, ask for ${after}, which would have been too little for ${short} others that needed more than ${before}.`;
  }
  if (of === "time")
    return `For ${similar}, ask for a time limit of ${after} in place of ${before}. That would have been too short for ${short}.`;
  const saving = `${formatNumber(freed)} ${inSentence(RESOURCES[of].hoursLabel)}`;
  return `For ${similar}, ask for ${after}${of === "memory" ? " of memory" : ""} in place of ${before}. That would have freed ${saving}, and been too little for ${short}${checked < rows.length ? " that were measured" : ""}.`;
}

function patternsIn(jobs: Jobs, whole: Jobs, of: Wasted): PatternFound[] {
  const codes = patternCodes(jobs, of, whole);
  const counts = tally(codes, PATTERNS.length);
  const sums = tally(codes, PATTERNS.length, undefined, wastedHours(jobs, of, whole));
  return PATTERNS.map((pattern, code) => {
    const [count, hours] = [counts[code], sums[code]];
    const cost = pattern.id === "out-of-memory" ? "" : `: ${writeWaste(of, hours)}`;
    return { pattern, jobs: count, hours, text: `${counted(count, "job")} ${pattern.did}${cost}.` };
  })
    .filter((found) => found.jobs > 0)
    .sort((a, b) => b.hours - a.hours);
}

/**
 * The waste of some jobs, such as `log.subset(rows)` for one user, and the advice. Both lists go by
 * `WASTED`, and then from the worst. `whole` is the log that the jobs are a part of.
 */
export function wasteOf(jobs: Jobs, whole = jobs) {
  return {
    /** For each resource whose use some of the jobs record: how many do, and their hours. */
    use: MEASURED_RESOURCES.map((of) => {
      const { held, used, idle } = usedHoursOf(jobs, of);
      const { count, sum } = totals(held);
      return { of, jobs: count, held: sum, used: totals(used).sum, idle: totals(idle).sum };
    }).filter((each) => each.jobs > 0),
    patterns: WASTED.flatMap((of) => patternsIn(jobs, whole, of)),
    advice: ASKED.flatMap((of) => suggestionsFor(jobs, whole, of)).map(
      (suggestion): Advice => ({ ...suggestion, text: adviceText(jobs, suggestion) }),
    ),
  };
}

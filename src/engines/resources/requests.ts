import { quantile, sum } from "d3-array";
import { grouped } from "../../math/bins";
import { cached } from "../../math/cache";
import { HOUR, MINUTE } from "../../math/calendar";
import { alikeInAll, ownerField } from "../../trace/alike";
import { OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES } from "../../trace/resources";
import { type Asked, NO_USE, SERIAL_CORES } from "./patterns";

/** With fewer similar jobs to go on, no amount is suggested. */
export const MIN_SIMILAR = 10;
/** Schedulers sample use about twice a minute, so a shorter job's says little. */
const MIN_MEASURED = 2 * MINUTE;
const [COVERED, MARGIN] = [0.95, 1.2];
const CUT_SHORT = ["failed", "cancelled", "preempted"];
/** Bounds the search for jobs that were given more, which is made for each fatal request. */
const MOST_RECALLED = 5000;
const GROUPS_A_STEP = 256;

export const REQUEST_FIELDS = {
  cores: "processors",
  gpus: "gpus",
  memory: "requestedMemory",
  time: "requestedTime",
} as const;

/** The request that would have served some similar jobs. Amounts are in the unit of its field. */
export interface Suggestion {
  of: Asked;
  /** The similar jobs, all of one owner. */
  rows: Uint32Array;
  asked: number;
  /** NaN if jobs died out of memory, and nothing says how much they needed. */
  suggested: number;
  /** How many jobs it was checked against, and how many of them it would have been too small for. */
  checked: number;
  tooSmall: number;
  /** How many died out of memory. If any did, the suggestion is to ask for more. */
  died: number;
  /** The hours of the resource, or of time limit, that it would have freed. */
  freed: number;
}

/** Jobs are similar if they have the same values of these. */
export const similarFields = (jobs: Jobs, of: Asked) => [
  ownerField(jobs),
  ...["partition", "processors", "gpus", "requestedMemory"],
  ...(of === "time" ? ["requestedTime"] : []),
];

const roundUp = (value: number, step: number) => Math.max(1, Math.ceil(value / step)) * step;

/** To an amount that a person would type. */
const ROUNDED: Record<Asked, (amount: number) => number> = {
  cores: (cores) => (cores <= MARGIN ? 1 : Math.ceil(cores)),
  gpus: (gpus) => Math.ceil(gpus),
  memory: (mebibytes) => roundUp(mebibytes, mebibytes > 900 ? 1024 : 100),
  time: (seconds) => roundUp(seconds, seconds > HOUR ? HOUR : 15 * MINUTE),
};

/** What each job turned out to need. Of cores and GPUs, it is the mean number that were busy. */
function needOf(jobs: Jobs, of: Asked): (job: number) => number {
  const [runtime, cpuTime, gpus] = jobs.valuesOf("runtime", "cpuTime", "gpus");
  const [gpuUse, memory] = jobs.valuesOf("gpuUse", "memory");
  if (of === "time") return (job) => runtime[job];
  if (of === "memory") return (job) => memory[job];
  if (of === "gpus") return (job) => (gpuUse[job] < NO_USE ? 0 : gpuUse[job] * gpus[job]);
  return (job) => {
    const busy = runtime[job] > 0 ? cpuTime[job] / runtime[job] : NaN;
    return busy > 1 && busy <= SERIAL_CORES ? 1 : busy;
  };
}

function outcomesOf(jobs: Jobs) {
  const [status, state] = [jobs.texts("status"), jobs.texts("state")];
  const isCutShort = status.texts.map((text) => CUT_SHORT.includes(text));
  const hasDied = (job: number) => state.texts[state.codes[job]] === OUT_OF_MEMORY;
  return {
    hasDied,
    timedOut: (job: number) => status.texts[status.codes[job]] === "timeout",
    ranItsCourse: (job: number) => !isCutShort[status.codes[job]] && !hasDied(job),
  };
}

/** Jobs are related if they have one owner, and the same program or the same size. */
function relationsOf(jobs: Jobs): (job: number) => string[] {
  const [owner, program] = [jobs.texts(ownerField(jobs)), jobs.texts("executable")];
  const [processors, gpus] = jobs.valuesOf("processors", "gpus");
  return (job) => [
    `${owner.codes[job]} ${processors[job]} ${gpus[job]}`,
    ...(program.codes[job] < 0 ? [] : [`${owner.codes[job]} ${program.codes[job]}`]),
  ];
}

/** By relation, the largest request under which a job died out of memory. */
const fatalRequests = cached((jobs: Jobs) => {
  const [{ hasDied }, relations] = [outcomesOf(jobs), relationsOf(jobs)];
  const [asked, largest] = [jobs.values("requestedMemory"), new Map<string, number>()];
  for (let job = 0; job < jobs.count; job++)
    if (hasDied(job) && asked[job] > 0)
      for (const key of relations(job))
        largest.set(key, Math.max(largest.get(key) ?? 0, asked[job]));
  return largest;
});

function suggester(jobs: Jobs, whole: Jobs, of: Asked) {
  const [runtime, requested, gpus] = jobs.valuesOf("runtime", "requestedProcessors", "gpus");
  const [held, need] = [jobs.values(REQUEST_FIELDS[of]), needOf(jobs, of)];
  const [{ hasDied, timedOut, ranItsCourse }, relations] = [outcomesOf(jobs), relationsOf(jobs)];
  const owners = jobs.texts(ownerField(jobs)).codes;
  const fatal = of === "memory" ? fatalRequests(whole) : new Map<string, number>();
  const isEvidence = (job: number) =>
    need(job) >= 0 && ranItsCourse(job) && (of === "time" || runtime[job] >= MIN_MEASURED);
  const isFatal = (rows: Uint32Array, amount: number) =>
    fatal.size > 0 &&
    rows.some((job) => relations(job).some((key) => amount <= (fatal.get(key) ?? 0)));

  function judged(rows: Uint32Array) {
    const evidence = rows.filter(isEvidence);
    const usual = evidence.length < MIN_SIMILAR ? NaN : (quantile(evidence, COVERED, need) ?? NaN);
    const suggested = ROUNDED[of](MARGIN * usual);
    const known = rows.filter((job) => need(job) >= 0);
    const isShort = (job: number) => need(job) > suggested || (of === "time" && timedOut(job));
    return { usual, suggested, checked: known.length, tooSmall: known.filter(isShort).length };
  }

  /** From the owner's latest jobs of this size that were given more, and needed it. */
  function more(rows: Uint32Array, died: number): Suggestion {
    const asked = held[rows[0]];
    const { codes, count } = alikeInAll(jobs, similarFields(jobs, of).slice(0, -1));
    const [{ items, starts }, group] = [grouped(codes, count), codes[rows[0]]];
    const larger = items
      .subarray(starts[group], starts[group + 1])
      .subarray(-MOST_RECALLED)
      .filter((job) => need(job) > asked && held[job] > asked && !hasDied(job));
    const { usual, ...found } = judged(larger);
    const suggested = isFatal(rows, found.suggested) ? NaN : found.suggested;
    return { of, rows, asked, ...found, suggested, died, freed: 0 };
  }

  return (rows: Uint32Array): Suggestion | undefined => {
    const [first] = rows;
    if (!(held[first] > 0) || (of === "cores" && gpus[first] > 0)) return undefined;
    const died = of === "memory" ? rows.filter(hasDied).length : 0;
    if (died > 0) return more(rows, died);
    // Jobs with no known owner may be anyone's.
    if (rows.length < MIN_SIMILAR || owners[first] < 0) return undefined;
    const { usual, ...found } = judged(rows);
    const { suggested } = found;
    // Where whole nodes are handed out, a job holds more cores than it asked for.
    const isRoundedUp = of === "cores" && rows.some((job) => requested[job] <= suggested);
    // Fewer cores are no cure for a job that uses none.
    const isStalled = of === "cores" && usual < NO_USE;
    if (!(suggested <= held[first] / 2) || isRoundedUp || isStalled || isFatal(rows, suggested))
      return undefined;
    const spared = (held[first] - suggested) / (of === "time" ? 1 : RESOURCES[of].unitSize);
    const freed = sum(rows, (job) =>
      need(job) <= suggested ? (spared * (of === "time" ? 1 : runtime[job])) / HOUR : 0,
    );
    return { of, rows, asked: held[first], ...found, died, freed };
  };
}

const someSuggestions = cached((jobs: Jobs, whole: Jobs, of: Asked, from: number) => {
  const { codes, count } = alikeInAll(jobs, similarFields(jobs, of));
  const [{ items, starts }, suggest] = [grouped(codes, count), suggester(jobs, whole, of)];
  const found: Suggestion[] = [];
  for (let group = from; group < Math.min(count, from + stepOf(count)); group++) {
    const suggestion = suggest(items.subarray(starts[group], starts[group + 1]));
    if (suggestion) found.push(suggestion);
  }
  return found;
});

const stepOf = (groups: number) => Math.max(GROUPS_A_STEP, Math.ceil(groups / 100));

/**
 * Deaths out of memory first, and then by the hours freed. `whole` is the log that `jobs` is a part
 * of: no job is told to ask for an amount of memory under which a related one died there.
 */
export const suggestionsFor = cached((jobs: Jobs, whole: Jobs, of: Asked): Suggestion[] => {
  if (!jobs.has(REQUEST_FIELDS[of])) return [];
  const { count } = alikeInAll(jobs, similarFields(jobs, of));
  const steps: Suggestion[][] = [];
  for (let from = 0; from < count; from += stepOf(count))
    steps.push(someSuggestions(jobs, whole, of, from));
  return steps.flat().sort((a, b) => b.died - a.died || b.freed - a.freed);
});

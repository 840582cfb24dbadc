import { grouped, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { HOUR, MINUTE } from "../../math/calendar";
import { mapped, type Numbers } from "../../math/numbers";
import { quantile } from "../../math/statistics";
import { alikeInAll, ownerField } from "../../trace/alike";
import { OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES } from "../../trace/resources";
import { type Asked, canShow, NO_USE, SERIAL_CORES } from "./patterns";
import { misplacedIn } from "./placement";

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
  nodes: "nodes",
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
  ...(of === "time" || of === "nodes" ? [REQUEST_FIELDS[of]] : []),
];

const roundUp = (value: number, step: number) => Math.max(1, Math.ceil(value / step)) * step;

/** To an amount that a person would type. */
const ROUNDED: Record<Asked, (amount: number) => number> = {
  cores: (cores) => (cores <= MARGIN ? 1 : Math.ceil(cores)),
  gpus: (gpus) => Math.ceil(gpus),
  nodes: (nodes) => Math.ceil(nodes),
  memory: (mebibytes) => roundUp(mebibytes, mebibytes > 900 ? 1024 : 100),
  time: (seconds) => roundUp(seconds, seconds > HOUR ? HOUR : 15 * MINUTE),
};

/** What each job turned out to need. Of cores and GPUs, it is the mean number that were busy. */
const needsOf = cached((jobs: Jobs, whole: Jobs, of: Asked): Numbers => {
  if (of === "time") return jobs.values("runtime");
  if (of === "memory") return jobs.values("memory");
  if (of === "nodes") {
    const spare = misplacedIn(jobs, whole, of);
    return mapped(jobs.values("nodes"), (nodes, job) => nodes - (spare[job] || 0));
  }
  if (of === "gpus") {
    const gpus = jobs.values("gpus");
    return mapped(jobs.values("gpuUse"), (use, job) => (use < NO_USE ? 0 : use * gpus[job]));
  }
  const runtime = jobs.values("runtime");
  return mapped(jobs.values("cpuTime"), (seconds, job) => {
    const busy = runtime[job] > 0 ? seconds / runtime[job] : NaN;
    return busy > 1 && busy <= SERIAL_CORES ? 1 : busy;
  });
});

const [RAN_ITS_COURSE, TIMED_OUT, WAS_CUT_SHORT, DIED] = [0, 1, 2, 3];

const outcomesOf = cached((jobs: Jobs) => {
  const [status, state] = [jobs.texts("status"), jobs.texts("state")];
  const byStatus = status.texts.map((text) =>
    CUT_SHORT.includes(text) ? WAS_CUT_SHORT : text === "timeout" ? TIMED_OUT : RAN_ITS_COURSE,
  );
  const outcomes = recoded(status.codes, [RAN_ITS_COURSE, ...byStatus], DIED + 1);
  const killed = state.texts.indexOf(OUT_OF_MEMORY);
  for (let job = 0; killed >= 0 && job < outcomes.length; job++)
    if (state.codes[job] === killed) outcomes[job] = DIED;
  return outcomes;
});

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
  const [outcomes, relations] = [outcomesOf(jobs), relationsOf(jobs)];
  const [asked, largest] = [jobs.values("requestedMemory"), new Map<string, number>()];
  for (let job = 0; job < jobs.count; job++)
    if (outcomes[job] === DIED && asked[job] > 0)
      for (const key of relations(job))
        largest.set(key, Math.max(largest.get(key) ?? 0, asked[job]));
  return largest;
});

function isAnyAtMost(values: Numbers, rows: Uint32Array, limit: number): boolean {
  for (let i = 0; i < rows.length; i++) if (values[rows[i]] <= limit) return true;
  return false;
}

function suggester(jobs: Jobs, whole: Jobs, of: Asked) {
  const [runtime, requested, gpus] = jobs.valuesOf("runtime", "requestedProcessors", "gpus");
  const [held, needs] = [jobs.values(REQUEST_FIELDS[of]), needsOf(jobs, whole, of)];
  const [outcomes, relations] = [outcomesOf(jobs), relationsOf(jobs)];
  const stranded = of === "cores" && jobs.has("gpus") ? misplacedIn(jobs, whole, "stranded") : [];
  const hasDied = (job: number) => outcomes[job] === DIED;
  const owners = jobs.texts(ownerField(jobs)).codes;
  const fatal = of === "memory" ? fatalRequests(whole) : new Map<string, number>();
  const shortest = of === "time" || of === "nodes" ? -Infinity : MIN_MEASURED;
  const isFatal = (rows: Uint32Array, amount: number) =>
    fatal.size > 0 &&
    rows.some((job) => relations(job).some((key) => amount <= (fatal.get(key) ?? 0)));

  /** The usual need, and the request that would cover it. Nodes are counted, and need no margin. */
  function estimated(rows: Uint32Array) {
    const evidence = new Float64Array(rows.length);
    let count = 0;
    for (let i = 0; i < rows.length; i++) {
      const job = rows[i];
      if (needs[job] >= 0 && outcomes[job] < WAS_CUT_SHORT && runtime[job] >= shortest)
        evidence[count++] = needs[job];
    }
    const usual = count < MIN_SIMILAR ? NaN : quantile(evidence.subarray(0, count), COVERED);
    return { usual, suggested: ROUNDED[of](of === "nodes" ? usual : MARGIN * usual) };
  }

  /** How a request would have served, and what it would have freed at `spared` a job. */
  function tried(rows: Uint32Array, suggested: number, spared = 0) {
    let [checked, tooSmall, freed] = [0, 0, 0];
    for (let i = 0; i < rows.length; i++) {
      const job = rows[i];
      if (!(needs[job] >= 0)) continue;
      checked++;
      if (needs[job] > suggested || (of === "time" && outcomes[job] === TIMED_OUT)) tooSmall++;
      if (needs[job] <= suggested)
        freed += (spared * (of === "time" ? 1 : runtime[job])) / HOUR || 0;
    }
    return { checked, tooSmall, freed };
  }

  /** From the owner's latest jobs of this size that were given more, and needed it. */
  function more(rows: Uint32Array, died: number): Suggestion {
    const asked = held[rows[0]];
    const { codes, count } = alikeInAll(jobs, similarFields(jobs, of).slice(0, -1));
    const [{ items, starts }, group] = [grouped(codes, count), codes[rows[0]]];
    const larger = items
      .subarray(starts[group], starts[group + 1])
      .subarray(-MOST_RECALLED)
      .filter((job) => needs[job] > asked && held[job] > asked && !hasDied(job));
    const amount = estimated(larger).suggested;
    const suggested = isFatal(rows, amount) ? NaN : amount;
    return { of, rows, asked, suggested, died, ...tried(larger, amount) };
  }

  return (rows: Uint32Array): Suggestion | undefined => {
    const [first] = rows;
    if (!(held[first] > 0)) return undefined;
    // A GPU job's cores matter only where they keep others from its nodes' GPUs.
    if (of === "cores" && gpus[first] > 0 && !rows.some((job) => stranded[job] > 0))
      return undefined;
    const died = of === "memory" && fatal.size > 0 ? rows.filter(hasDied).length : 0;
    if (died > 0) return more(rows, died);
    // Jobs with no known owner may be anyone's.
    if (rows.length < MIN_SIMILAR || owners[first] < 0) return undefined;
    const { usual, suggested } = estimated(rows);
    if (!(suggested <= held[first] / 2)) return undefined;
    // Where whole nodes are handed out, a job holds more cores than it asked for.
    const isRoundedUp = of === "cores" && isAnyAtMost(requested, rows, suggested);
    // Fewer cores are no cure for a job that uses none.
    const isStalled = of === "cores" && usual < NO_USE;
    if (isRoundedUp || isStalled || isFatal(rows, suggested)) return undefined;
    const spared = (held[first] - suggested) / (of === "time" ? 1 : RESOURCES[of].unitSize);
    return { of, rows, asked: held[first], suggested, died, ...tried(rows, suggested, spared) };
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
  if (!jobs.has(REQUEST_FIELDS[of]) || !canShow(jobs, of)) return [];
  const { count } = alikeInAll(jobs, similarFields(jobs, of));
  const steps: Suggestion[][] = [];
  for (let from = 0; from < count; from += stepOf(count))
    steps.push(someSuggestions(jobs, whole, of, from));
  return steps.flat().sort((a, b) => b.died - a.died || b.freed - a.freed);
});

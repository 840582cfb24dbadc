import { cached } from "../../math/cache";
import { ranksOf } from "../../math/distribution";
import { mapped, type Numbers, narrowed } from "../../math/numbers";
import { alikeInAll, ownerField } from "../../trace/alike";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES, type Resource } from "../../trace/resources";
import { partitionKeys } from "../scheduling/pools";
import { type Capacities, type Claims, peaksOf } from "./claims";
import type { Contention } from "./wait-causes";

/** Jobs share nodes, so a count of nodes says little of room, and only stands in for cores. */
export const contendedResources = (log: Jobs): Resource[] =>
  [
    log.has("processors") ? RESOURCES.cores : RESOURCES.nodes,
    RESOURCES.gpus,
    RESOURCES.memory,
  ].filter(({ size }) => log.has(size));

const keysOf = cached(partitionKeys);

/** The log's partitions, each of one cluster. With none, it has one pool. */
export const poolsIn = cached((log: Jobs) => {
  const { keys, nameOf } = keysOf(log);
  const { distinct } = ranksOf(keys);
  return { keys: distinct, names: Array.from(distinct, nameOf) };
});

/** Each job's place among the log's pools. */
export const poolCodes = cached((jobs: Jobs, log: Jobs) => {
  const places = new Map(Array.from(poolsIn(log).keys, (key, place) => [key, place]));
  const { keys } = keysOf(jobs);
  const codes = new Int32Array(keys.length);
  for (let job = 0; job < codes.length; job++) codes[job] = places.get(keys[job]) ?? -1;
  return codes;
});

const claimsOf = (jobs: Jobs, log: Jobs) => ({
  poolOf: poolCodes(jobs, log),
  ownerOf: jobs.texts(ownerField(log)).codes,
  amounts: contendedResources(log).map(({ size }) => jobs.values(size)),
});

/** A running job whose time so far is unknown holds its share from then on. */
const runningIn = cached((log: Jobs): Claims => {
  const [{ start, end }, { codes, texts }] = [jobIntervals(log), log.texts("status")];
  const running = texts.includes("running") ? texts.indexOf("running") : NaN;
  const to = mapped(end, (time, job) =>
    Number.isNaN(time) && codes[job] === running ? Infinity : time,
  );
  return { ...claimsOf(log, log), from: start, to: narrowed(to) };
});

/** When each job became eligible and when it started. Both are unknown if its size or its wait is. */
const waitingTimes = cached((jobs: Jobs, amounts: Numbers[]) => {
  const [submit, wait, eligible] = jobs.valuesOf("submit", "wait", "eligible");
  const [from, to] = [new Float64Array(jobs.count), new Float64Array(jobs.count)];
  for (let job = 0; job < jobs.count; job++) {
    let isKnown = wait[job] === 0;
    for (const each of amounts) isKnown ||= each[job] > 0;
    to[job] = isKnown ? submit[job] + wait[job] : NaN;
    const heldUntil = Number.isNaN(eligible[job]) ? submit[job] : eligible[job];
    from[job] = Math.min(Math.max(submit[job], heldUntil), to[job]);
  }
  return { from: narrowed(from), to: narrowed(to) };
});

/** Some jobs that wait, against all those of their log that run. */
export const contentionOf = cached((jobs: Jobs, log: Jobs): Contention => {
  const claims = claimsOf(jobs, log);
  const sizes = contendedResources(log).map(({ size }) => size);
  const { codes, firsts } = alikeInAll(jobs, [ownerField(log), "cluster", "partition", ...sizes]);
  const times = waitingTimes(jobs, claims.amounts);
  return {
    running: runningIn(log),
    waiting: { ...claims, ...times, submit: jobs.values("submit"), shapeOf: codes, firsts },
    owners: log.texts(ownerField(log)).texts.length,
  };
});

/**
 * The most of each of `contendedResources` that each pool's jobs held at once. Suspended jobs can
 * take that past the machine's stated size, which then stands.
 */
export const peakCapacities = cached((log: Jobs): Capacities => {
  const stated = contendedResources(log).map(
    ({ id }) => (id === "cores" && log.machineSize) || Infinity,
  );
  return peaksOf(runningIn(log), poolsIn(log).names.length).map((peaks) =>
    peaks.map((peak, resource) => Math.min(peak, stated[resource])),
  );
});

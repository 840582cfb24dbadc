import { membersOf, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { ranksOf } from "../../math/distribution";
import { mapped, type Numbers, narrowed } from "../../math/numbers";
import { gather } from "../../math/order";
import { alikeInAll, ownerField } from "../../trace/alike";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES, type Resource } from "../../trace/resources";
import { partitionKeys } from "../scheduling/pools";
import { type Capacities, type Claims, type Contention, peaksOf } from "./claims";

/** Jobs share nodes, so a count of nodes says little of room, and only stands in for cores. */
export const contendedResources = (log: Jobs): Resource[] =>
  [
    log.has("processors") ? RESOURCES.cores : RESOURCES.nodes,
    RESOURCES.gpus,
    RESOURCES.memory,
  ].filter(({ size }) => log.has(size));

/** Jobs with the same owner, partition and amounts, and each such shape's partition. */
const shapesOf = cached((jobs: Jobs, log: Jobs) => {
  const sizes = contendedResources(log).map(({ size }) => size);
  const { codes, firsts } = alikeInAll(jobs, [ownerField(log), "cluster", "partition", ...sizes]);
  return { shapeOf: codes, firsts, ...partitionKeys(jobs.subset(firsts)) };
});

/** The log's partitions, each of one cluster. With none, it has one pool. */
export const poolsIn = cached((log: Jobs) => {
  const { keys, nameOf } = shapesOf(log, log);
  const { distinct } = ranksOf(keys);
  return { keys: distinct, names: Array.from(distinct, nameOf) };
});

const poolsOfShapes = cached((jobs: Jobs, log: Jobs) => {
  const places = new Map(Array.from(poolsIn(log).keys, (key, place) => [key, place]));
  return Int32Array.from(shapesOf(jobs, log).keys, (key) => places.get(key) ?? -1);
});

/** Each job's place among the log's pools. */
export const poolCodes = cached((jobs: Jobs, log: Jobs) => {
  const table = Int32Array.from([-1, ...poolsOfShapes(jobs, log)]);
  return recoded(shapesOf(jobs, log).shapeOf, table, poolsIn(log).names.length);
});

const claimsOf = cached((jobs: Jobs, log: Jobs) => {
  const { shapeOf, firsts } = shapesOf(jobs, log);
  return {
    pools: membersOf(poolCodes(jobs, log), poolsIn(log).names.length),
    shapeOf,
    poolOf: poolsOfShapes(jobs, log),
    ownerOf: Int32Array.from(gather(jobs.texts(ownerField(log)).codes, firsts)),
    amounts: contendedResources(log).map(({ size }) =>
      mapped(gather(jobs.values(size), firsts), (amount) => amount || 0),
    ),
  };
});

/** A running job whose time so far is unknown holds its share from then on. */
const releaseTimes = cached((log: Jobs): Numbers => {
  const [{ end }, { codes, texts }] = [jobIntervals(log), log.texts("status")];
  const running = texts.indexOf("running");
  if (running < 0 || !codes.includes(running)) return end;
  return mapped(end, (time, job) =>
    Number.isNaN(time) && codes[job] === running ? Infinity : time,
  );
});

const runningIn = cached(
  (log: Jobs): Claims => ({
    ...claimsOf(log, log),
    from: jobIntervals(log).start,
    to: releaseTimes(log),
  }),
);

/** When each job became eligible, between its submission and its start. */
export const eligibleTimes = cached((jobs: Jobs): Numbers => {
  const submit = jobs.values("submit");
  if (!jobs.has("eligible")) return submit;
  const [eligible, { start }] = [jobs.values("eligible"), jobIntervals(jobs)];
  const times = new Float64Array(jobs.count);
  for (let job = 0; job < times.length; job++)
    times[job] = eligible[job] > submit[job] ? Math.min(eligible[job], start[job]) : submit[job];
  return narrowed(times);
});

/** Some jobs that wait, against all those of their log that run. */
export const contentionOf = cached((jobs: Jobs, log: Jobs): Contention => {
  const [submit, wait] = jobs.valuesOf("submit", "wait");
  const times = { submit, wait, from: eligibleTimes(jobs), to: jobIntervals(jobs).start };
  return {
    running: runningIn(log),
    waiting: { ...claimsOf(jobs, log), ...times },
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
  return peaksOf(runningIn(log)).map((peaks) =>
    peaks.map((peak, resource) => Math.min(peak, stated[resource])),
  );
});

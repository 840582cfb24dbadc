import { max, range, sort, sum } from "d3-array";
import { cached } from "../../math/cache";
import { UsageError } from "../../trace/errors";
import { counted, formatNumber, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { peakUse } from "./peak-use";

/** Whether the machine is one pool, whatever partitions the log has. */
export const isPooled = ({ machine = "auto", processors }: MachineOptions, { machineSize }: Jobs) =>
  machine === "pool" || (machine === "auto" && Boolean(processors ?? machineSize));

const MOST_NAMED = 8;

/** Processors that only its own jobs may use. */
export interface Pool {
  name: string;
  processors: number;
}

/** The machine of a replay. */
export interface Pools {
  pools: Pool[];
  /** Each job's pool, for the log or a variant of it. −1 if no job of its partition ran. */
  assign(jobs: Jobs): Int32Array;
  /** The smallest size of each pool that fits its widest job. */
  floors: number[];
  /** Sentences that say which machine this is. */
  description: string[];
}

export interface MachineOptions {
  machine?: "auto" | "pool" | "partitions" | "nodes";
  processors?: number;
  /** Wider jobs are left out. */
  widest?: number;
}

export const processorsIn = (pools: Pool[]) => sum(pools, ({ processors }) => processors);

/** A job's requested processors, else its allocated ones. */
export function widthsOf(jobs: Jobs): Float64Array {
  const [asked, allocated] = jobs.numbersOf("requestedProcessors", "processors");
  const width = new Float64Array(jobs.count);
  for (let job = 0; job < width.length; job++) width[job] = Math.ceil(asked[job] || allocated[job]);
  return width;
}

/** One pool where a size is stated, and otherwise one for each partition. */
export function poolsOf(
  log: Jobs,
  { machine, processors, widest = Infinity }: MachineOptions,
): Pools {
  const found = isPooled({ machine, processors }, log) ? [] : partitionsIn(log);
  if (found.length < 2) return onePool(log, processors);

  const peaks = found.map(({ peak }) => peak);
  const floors = found.map(({ sizes }) => max(sizes, (size) => (size <= widest ? size : 1)) ?? 1);
  if (processors && processors < sum(floors))
    throw new UsageError(
      `processors cannot be ${processors}: the widest jobs of the ${found.length} partitions need ${formatNumber(sum(floors))} between them. Give at least that many, lower widest, or set machine to pool.`,
    );
  const sizes = processors ? apportion(processors, peaks, floors) : peaks;
  const pools = found.map(({ name }, i) => ({ name, processors: sizes[i] }));
  const named = pools
    .slice(0, MOST_NAMED)
    .map(({ name, processors }) => `${name} (${formatNumber(processors)})`);
  if (pools.length > MOST_NAMED) named.push(`${formatNumber(pools.length - MOST_NAMED)} more`);
  const places = new Map(found.map(({ key }, i) => [key, i]));
  const { texts, codes } = log.texts("partition");
  const listsSeveral = texts.map((text) => text.includes(","));
  const listing = new Int32Array(codes).reduce(
    (count, code) => count + Number(listsSeveral[code] ?? 0),
    0,
  );
  const basis = log.has("wait") ? "peak recorded use" : "widest job";
  return {
    pools,
    assign: (jobs) => Int32Array.from(partitionKeys(jobs).keys, (key) => places.get(key) ?? -1),
    floors,
    description: [
      `The machine has ${counted(sum(sizes), "processor")}, in a pool for each ${log.has("partition") ? "partition" : "cluster"}: ${listed.format(named)}.`,
      processors
        ? `The total is as set, and is shared in proportion to each pool's ${basis}.`
        : `Each pool is as large as its ${basis}.`,
      ...(processors || log.has("wait") ? [] : [UNMEASURED]),
      ...(listing > 0
        ? [
            `Where several partitions are listed, as for ${counted(listing, "job")}, the first is taken.`,
          ]
        : []),
    ],
  };
}

const UNMEASURED =
  "The log has no waits, so its peak use is unknown and the real machine was probably larger. Set processors.";

function onePool(log: Jobs, chosen: number | undefined): Pools {
  const stated = chosen ?? log.machineSize;
  const processors = stated || peakOf(log);
  const measured = log.has("wait") ? "the log's peak use, or its widest job" : "its widest job";
  const origin = chosen ? "as set" : stated ? log.machineSizeSource : measured;
  return {
    pools: [{ name: "all", processors }],
    assign: (jobs) => new Int32Array(jobs.count),
    floors: [1],
    description: [
      `The machine has ${counted(processors, "processor")} in one pool: ${origin}.`,
      ...(stated || log.has("wait") ? [] : [UNMEASURED]),
    ],
  };
}

/** The partitions in which a job ran, largest first. */
const partitionsIn = cached((log: Jobs) => {
  const { keys, nameOf } = partitionKeys(log);
  const all = demandsOf(log, keys).map((each) => ({ ...each, name: nameOf(each.key) }));
  return sort(all, ({ peak }) => -peak);
});

/** A number for each job's cluster and partition. It is the same in any part or variant of a log. */
export function partitionKeys(jobs: Jobs) {
  const [partition, cluster] = [jobs.texts("partition"), jobs.texts("cluster")];
  const firstListed = partition.texts.map((text) => text.split(",")[0].trim());
  const names = [...new Set(["", ...firstListed])];
  const places = new Map(names.map((name, i) => [name, i]));
  const placeOf = firstListed.map((name) => places.get(name) ?? 0);
  const hasClusters = cluster.texts.length > 1;
  const keys = new Float64Array(jobs.count).map(
    (_, job) =>
      (hasClusters ? cluster.codes[job] + 1 : 0) * names.length +
      (placeOf[partition.codes[job]] ?? 0),
  );
  function nameOf(key: number): string {
    const name = names[key % names.length];
    if (!hasClusters) return name || "no partition";
    const site = cluster.texts[Math.floor(key / names.length) - 1] ?? "no cluster";
    return name ? `${site}/${name}` : site;
  }
  return { keys, nameOf };
}

const peakOf = cached((log: Jobs) => demandsOf(log)[0]?.peak ?? 1);

/** For each key, the sizes of its jobs and the most that they used at once. A job that never ran says nothing of the machine. */
function demandsOf(log: Jobs, keys?: Float64Array) {
  const [runtime, allocated] = [log.numbers("runtime"), log.numbers("processors")];
  const width = widthsOf(log);
  const found = new Map<number, { key: number; place: number; sizes: Set<number> }>();
  const poolOf = new Int32Array(log.count).fill(-1);
  for (let job = 0; job < log.count; job++) {
    if (!(runtime[job] > 0 && width[job] > 0)) continue;
    const key = keys?.[job] ?? 0;
    const entry = found.get(key) ?? { key, place: found.size, sizes: new Set<number>() };
    found.set(key, entry);
    entry.sizes.add(Math.max(width[job], Math.ceil(allocated[job] || 0)));
    poolOf[job] = entry.place;
  }
  const use = { start: log.numbers("start"), end: log.numbers("end"), width: allocated, poolOf };
  const peaks = peakUse(use, found.size);
  return Array.from(found.values(), ({ key, place, sizes }) => ({
    key,
    sizes,
    peak: Math.max(Math.ceil(peaks[place].used), max(sizes) ?? 1),
  }));
}

/** Shares out a total in proportion to some weights, none below its floor. A larger total shrinks no share. */
function apportion(total: number, weights: number[], floors: number[]): number[] {
  const sharesAt = (scale: number) =>
    weights.map((weight, i) => Math.max(floors[i], Math.floor(scale * weight)));
  let [low, high] = [0, total + 1];
  for (let middle = high / 2; low < middle && middle < high; middle = (low + high) / 2) {
    if (sum(sharesAt(middle)) <= total) low = middle;
    else high = middle;
  }
  // The remainder goes to the first of the shares that are tied to grow next.
  const [shares, next] = [sharesAt(low), sharesAt(high)];
  const tied = range(shares.length).filter((i) => next[i] > shares[i]);
  for (const i of tied.slice(0, total - sum(shares))) shares[i]++;
  return shares;
}

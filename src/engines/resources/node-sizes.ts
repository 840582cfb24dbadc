import { cached } from "../../math/cache";
import type { Numbers } from "../../math/numbers";
import { allIndices } from "../../math/order";
import { MEASURED_RESOURCES, type MeasuredResource } from "../../trace/efficiency";
import { type HostIndex, hostIndexOf } from "../../trace/hosts";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES } from "../../trace/resources";
import { Changes, type Orders, ordersOf, ROUNDING_SECONDS, type Spans } from "./claims";
import { inSteps } from "./in-steps";

/** Cores, GPUs and MiB, for each node. Zero where no job that ran there records any. */
export type NodeAmounts = Record<MeasuredResource, Float64Array>;

export interface NodeSizes {
  /** As in `hostIndexOf`. */
  names: string[];
  /** The most that was held at once. It is too low on a node that was never full, and may be too high where jobs were suspended or spread unevenly. */
  peak: NodeAmounts;
  /** The most that one job held. */
  largest: NodeAmounts;
}

type Placements = HostIndex & { listOf: Numbers };

function follow(
  { count, jobs, signs }: Changes,
  { listOf, starts, firsts, ends, sizes }: Placements,
  amounts: Numbers,
  [held, peak, largest]: Float64Array[],
): void {
  for (let i = 0; i < count; i++) {
    const list = listOf[jobs[i]];
    if (list < 0 || !(amounts[jobs[i]] > 0)) continue;
    const change = (signs[i] * amounts[jobs[i]]) / sizes[list];
    for (let run = starts[list]; run < starts[list + 1]; run++)
      for (let node = firsts[run]; node < ends[run]; node++) {
        held[node] += change;
        if (held[node] > peak[node]) peak[node] = held[node];
        if (change > largest[node]) largest[node] = change;
      }
  }
}

const sweep = inSteps(function* (
  spans: Spans,
  orders: Orders,
  placed: Placements,
  amounts: Numbers[],
) {
  const uses = amounts.map(() => [0, 1, 2].map(() => new Float64Array(placed.names.length)));
  for (const changes = new Changes(spans, orders, 0, ROUNDING_SECONDS); changes.advance(); )
    for (const [resource, use] of uses.entries()) {
      follow(changes, placed, amounts[resource], use);
      yield;
    }
  return uses;
});

const inputsOf = cached((log: Jobs) => {
  const [{ start, end }, { codes, texts }] = [jobIntervals(log), log.texts("hosts")];
  const spans = { from: start, to: end, pools: [allIndices(log.count)] };
  return { spans, placed: { ...hostIndexOf(texts), listOf: codes } };
});

/** What a log shows of each node's size, with a job's resources shared evenly among its hosts. */
export const nodeSizesOf = cached((log: Jobs): NodeSizes => {
  const { spans, placed } = inputsOf(log);
  const amounts = MEASURED_RESOURCES.map((id) => log.values(RESOURCES[id].size));
  const uses = sweep(spans, ordersOf(spans), placed, amounts);
  const [peak, largest] = [1, 2].map((kind) => {
    // Sums of fractions are not exact.
    const [cores, gpus, memory] = uses.map((use) =>
      use[kind].map((each) => Number(each.toFixed(4))),
    );
    return { cores, gpus, memory };
  });
  return { names: placed.names, peak, largest };
});

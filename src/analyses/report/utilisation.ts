import { cached } from "../../math/cache";
import { gather, sortOrder } from "../../math/order";
import { elapsedWithin, type Stretch } from "../../math/stretches";
import { hostIndexOf } from "../../trace/hosts";
import { jobIntervals } from "../../trace/job-intervals";
import type { Resource } from "../../trace/resources";
import type { Slice } from "./slice";

/** The units of a resource that were held, times the seconds for which they were, within some stretches. */
export const secondsHeld = cached(
  ({ jobs, rows }: Slice, { id, size, unitSize }: Resource, stretches: Stretch[]) => {
    const [elapsed, { start, end }] = [elapsedWithin(stretches), jobIntervals(jobs)];
    const [amounts, { codes, texts }] = [jobs.values(size), jobs.texts("hosts")];
    const byHost = id === "nodes" && jobs.has("hosts");
    const { names, starts, firsts, ends } = hostIndexOf(byHost ? texts : []);
    const order = byHost ? gather(rows, sortOrder(gather(start, rows))) : rows;
    const busyUntil = new Float64Array(names.length).fill(-Infinity);
    let held = 0;
    for (let i = 0; i < order.length; i++) {
      const job = order[i];
      const from = elapsed(start[job]);
      const to = elapsed(end[job]);
      if (!(to > from)) continue;
      if (!byHost || codes[job] < 0) {
        held += amounts[job] * (to - from) || 0;
        continue;
      }
      // A node that jobs share counts once.
      for (let run = starts[codes[job]]; run < starts[codes[job] + 1]; run++)
        for (let node = firsts[run]; node < ends[run]; node++) {
          held += Math.max(0, to - Math.max(from, busyUntil[node]));
          busyUntil[node] = Math.max(to, busyUntil[node]);
        }
    }
    return held / unitSize;
  },
);

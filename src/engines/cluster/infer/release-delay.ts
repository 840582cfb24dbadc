import { median } from "d3-array";
import { gather, indicesWhere, sortOrder } from "../../../math/order";
import type { ClusterRow } from "../../../trace/cluster/tables";
import { jobIntervals } from "../../../trace/job-intervals";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";

/** A start that comes later than this after an end is the backfill scheduler's doing. */
const LONGEST: Seconds = 10;
const FEWEST_HANDOVERS = 20;

/** The usual time from a job's end to the start of one that waited for the same hosts, if the log shows it. */
export function inferReleaseDelay(log: Jobs): ClusterRow[] {
  const [{ start, end }, submit] = [jobIntervals(log), log.values("submit")];
  const { codes, texts } = log.texts("hosts");
  const ran = indicesWhere(log.count, (row) => codes[row] >= 0 && end[row] > start[row]);
  const [byStart, byEnd] = [start, end].map((times) => gather(ran, sortOrder(gather(times, ran))));
  const lastEnd = new Float64Array(texts.length).fill(-Infinity);
  const delays: Seconds[] = [];
  let ended = 0;
  for (const row of byStart) {
    for (; end[byEnd[ended]] <= start[row]; ended++)
      lastEnd[codes[byEnd[ended]]] = end[byEnd[ended]];
    const freed = lastEnd[codes[row]];
    if (submit[row] < freed && start[row] - freed <= LONGEST) delays.push(start[row] - freed);
  }
  return delays.length < FEWEST_HANDOVERS
    ? []
    : [{ Setting: "ReleaseDelay", Value: `${Math.round(median(delays) ?? 0)}` }];
}

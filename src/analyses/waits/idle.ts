import { maxIndex, range, sum } from "d3-array";
import {
  contentionOf,
  eligibleTimes,
  peakCapacities,
  poolCodes,
  poolsIn,
} from "../../engines/resources/contention";
import { loadedSeconds } from "../../engines/resources/load";
import { CAUSES } from "../../engines/resources/wait-causes";
import { HOUR, MINUTE } from "../../math/calendar";
import { hullOf } from "../../math/stretches";
import { aggregate, tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { counted, listed } from "../../trace/format";
import { jobIntervals } from "../../trace/job-intervals";
import { percent, type Scope, splitAmong } from "./causes";
import { isPartitioned, nodesIn } from "./pools";

// A partition below its peak may have had room, or may have been down, or full of jobs that the log
// lacks or lists elsewhere. These sentences give what the log does show of that time.

const [HELD, IDLE] = [CAUSES.indexOf("held"), CAUSES.indexOf("idle")];
/** From this share of its peak on, a partition was busy. */
const BUSY_SHARE = 0.7;
/** A mean wait below this may be no more than a scheduler's cycle, or a node's boot. */
const BRIEF_WAIT = 5 * MINUTE;
const NOTABLE_SHARE = 0.1;

/** The seconds of eligible waiting, weighted by load, and those outside the log's cover. */
const waitedSeconds = aggregate(
  ({ jobs, whole, parts }: Pick<Scope, "jobs" | "whole" | "parts">) => {
    const loaded = loadedSeconds(contentionOf(jobs, whole), peakCapacities(whole));
    const [eligible, { start }, cover] = [
      eligibleTimes(jobs),
      jobIntervals(jobs),
      hullOf(whole.cover),
    ];
    return {
      length: jobs.count,
      size: 2,
      add(rows, totals) {
        for (let i = 0; i < rows.length; i++) {
          const job = rows[i];
          if (Number.isNaN(parts[IDLE][job])) continue;
          const covered = Math.min(start[job], cover.to) - Math.max(eligible[job], cover.from);
          totals[0] += loaded[job];
          totals[1] += start[job] - eligible[job] - Math.max(0, covered);
        }
      },
    };
  },
);

/** Whether the partition with the most of this waiting shares its nodes. */
function sharedNodes({ jobs, whole, parts }: Scope, rows?: RowSet): string[] {
  const { names } = poolsIn(whole);
  if (names.length < 2 || !whole.has("hosts")) return [];
  const pool = maxIndex(tallyOf(rows, poolCodes(jobs, whole), names.length, parts[IDLE]));
  const others = range(names.length).filter((each) => each !== pool);
  const [own, theirs] = [nodesIn(whole, [pool]), nodesIn(whole, others)];
  const [all, shared] = [sum(own), sum(own, (isUsed, node) => isUsed & theirs[node])];
  return shared > NOTABLE_SHARE * all
    ? [
        `Other partitions' jobs also ran on ${shared < all ? `${shared} of ` : ""}the ${counted(all, "node")} of ${names[pool]}, and may have filled ${shared > 1 ? "them" : "it"}.`,
      ]
    : [];
}

export function idleFindings(scope: Scope, rows?: RowSet): string[] {
  const { jobs, whole, parts } = scope;
  const { jobs: count, total, hours } = splitAmong(scope, rows);
  const [load, uncovered] = waitedSeconds(rows, { jobs, whole, parts }).map(
    (seconds) => seconds / HOUR / (total - hours[HELD]),
  );
  const place = isPartitioned(whole) ? "their partition" : "the machine";
  const isBrief = (total - hours[HELD]) * HOUR < BRIEF_WAIT * count;
  const suspects = [
    ...(isBrief ? ["the time that it takes to start a job"] : []),
    ...(load >= BUSY_SHARE
      ? ["fragmentation", "large jobs at the head of the queue", "limits"]
      : ["jobs that the log lacks", "downtime", "reservations", "limits"]),
    ...(whole.has("eligible") ? [] : ["dependencies"]),
  ];
  return [
    `While they waited, the log has ${place} at ${percent(jobs, load)} of its peak on average, so look for ${listed.format(suspects)}.`,
    ...(uncovered > NOTABLE_SHARE && load < BUSY_SHARE
      ? [
          `${percent(jobs, uncovered)} of their waiting was before the log begins or after its last submission, when it lacks other jobs.`,
        ]
      : []),
    ...sharedNodes(scope, rows),
  ];
}

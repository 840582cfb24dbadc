import { MINUTE } from "../../math/calendar";
import { readTime, readTres } from "../../trace/cluster/cells";
import type { ClusterRow } from "../../trace/cluster/tables";
import type { Seconds } from "../../trace/metrics";
import { type Association, lineOf } from "./associations";
import type { Demand } from "./demands";
import type { Site } from "./site";

/** A cap on one resource, over the jobs that share this object. */
export interface Limit {
  /** As in "MaxJobsPU=24 of the QOS normal". */
  name: string;
  tres: string;
  cap: number;
  counts: "running jobs" | "each job" | "minutes left";
}

/** Each limit by its column, with the association's column that it overrides, and whose jobs it counts. */
const OF_QOS = [
  ["GrpTRES", "GrpTRES", "all"],
  ["GrpJobs", "GrpJobs", "all"],
  ["GrpTRESRunMins", "GrpTRESRunMins", "all"],
  ["MaxJobsPU", "MaxJobs", "user"],
  ["MaxTRESPU", "MaxTRESPU", "user"],
  ["MaxJobsPA", "MaxJobsPA", "account"],
  ["MaxTRESPA", "MaxTRESPA", "account"],
  ["MaxTRES", "MaxTRES", "all"],
] as const;

const GROUP = ["GrpTRES", "GrpJobs", "GrpTRESRunMins"];
/** A user has these from the nearest association that sets them. */
const INHERITED = ["MaxJobs", "MaxTRES"];

/**
 * Gives a function that finds the limits on a job. Of those of one kind, the partition's QOS comes
 * first, then the job's, and then its associations'.
 */
export function limitReader(site: Site) {
  const isEnforced = /limits|safe|all/.test(site.word("AccountingStorageEnforce"));
  const shared = new Map<string, Limit>();
  const lists = new Map<string, { limits: Limit[]; maxTime: Seconds }>();

  function limitsIn(row: ClusterRow, column: string, owner: string, scope = ""): Limit[] {
    const text = row[column];
    if (!text) return [];
    const caps = column.includes("Jobs")
      ? [["jobs", Number(text)] as const]
      : [...(readTres(text) ?? [])];
    return caps.map(([tres, cap]) => {
      const name = `${column}=${text} of ${owner}`;
      const counts =
        column === "MaxTRES"
          ? "each job"
          : column.endsWith("Mins")
            ? "minutes left"
            : "running jobs";
      const key = JSON.stringify([name, tres, scope]);
      if (!shared.has(key)) shared.set(key, { name, tres, cap, counts });
      return shared.get(key) as Limit;
    });
  }

  function limitsOn(association: Association, { partition, qos }: Demand) {
    const { User, Account } = association.row;
    const rows = [partition.qos, site.qos.get(qos)].filter((row) => row !== undefined);
    const line = lineOf(association);
    const limits: Limit[] = [];
    const settled = new Set<string>();
    const add = (found: Limit[], kind: string, settles: boolean) => {
      for (const limit of found) {
        if (!settled.has(`${kind} ${limit.tres}`)) limits.push(limit);
        if (settles) settled.add(`${kind} ${limit.tres}`);
      }
    };
    for (const row of rows)
      for (const [column, kind, whose] of OF_QOS) {
        const scope = { all: "", user: User, account: Account }[whose];
        add(limitsIn(row, column, `the QOS ${row.Name}`, scope), kind, true);
      }
    for (const { row, index } of line) {
      const owner = row.User ? `${row.User} in ${row.Account}` : `the account ${row.Account}`;
      for (const column of GROUP) add(limitsIn(row, column, owner, `${index}`), column, false);
      for (const column of INHERITED)
        add(limitsIn(row, column, owner, `${association.index}`), column, true);
    }
    const wallOf = (some: ClusterRow[]) => readTime(some.find((row) => row.MaxWall)?.MaxWall ?? "");
    // A QOS that allows more than the partition does can only be meant to override it.
    const maxTime =
      wallOf(rows) ?? Math.min(partition.maxTime, wallOf(line.map(({ row }) => row)) ?? Infinity);
    return { limits, maxTime };
  }

  return (association: Association, demand: Demand) => {
    if (!isEnforced) return { limits: [], maxTime: demand.partition.maxTime };
    const key = `${association.index} ${demand.partition.index} ${demand.qos}`;
    const found = lists.get(key) ?? limitsOn(association, demand);
    lists.set(key, found);
    return found;
  };
}

/** A job as its limits see it. */
interface Limited {
  limits: Limit[];
  demand: Pick<Demand, "tres">;
  limit: Seconds;
}

/** What the running jobs hold under each limit. */
export class LimitUse {
  /** `ends` is the sum of each amount times its job's end. */
  readonly #held = new Map<Limit, { amount: number; ends: number }>();

  /** The first limit that the job would pass by starting now. */
  passedBy({ limits, demand, limit: time }: Limited, now: Seconds): Limit | undefined {
    for (const limit of limits) {
      const wanted = demand.tres.get(limit.tres);
      if (!wanted) continue;
      const { amount = 0, ends = 0 } = this.#held.get(limit) ?? {};
      const total =
        limit.counts === "minutes left"
          ? (Math.max(0, ends - now * amount) + wanted * time) / MINUTE
          : amount + wanted;
      // Sums of fractions are not exact.
      if (total > limit.cap + 1e-6) return limit;
    }
    return undefined;
  }

  /** With a `sign` of −1, it takes back what a job that started then was given. */
  add({ limits, demand, limit: time }: Limited, start: Seconds, sign: number): void {
    for (const limit of limits) {
      if (limit.counts === "each job") continue;
      const held = this.#held.get(limit) ?? { amount: 0, ends: 0 };
      const amount = sign * (demand.tres.get(limit.tres) ?? 0);
      held.amount += amount;
      held.ends += amount * (start + time);
      this.#held.set(limit, held);
    }
  }
}

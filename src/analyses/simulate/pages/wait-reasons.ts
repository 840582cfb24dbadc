import { rollups, sum } from "d3-array";
import { REASONS, reasonsOf } from "../../../engines/cluster/reasons";
import { columnsOf, type Table } from "../../../figures/table";
import { formatDuration, listed } from "../../../trace/format";
import type { ComparedSchedule } from "./compared";

// On nodes, the scheduler notes why a job is waiting whenever that changes.

const meaningOf = (reason: string) =>
  Object.hasOwn(REASONS, reason)
    ? REASONS[reason as keyof typeof REASONS]
    : `it would have passed ${reason}`;

/** Each stretch of a job's wait, up to its last start. */
function stretchesOf({ onNodes }: ComparedSchedule, job: number) {
  const changes = onNodes ? reasonsOf(onNodes.reasons, onNodes.numbers[job]) : [];
  return changes
    .slice(0, -1)
    .map(({ from, reason }, i) => ({ from, length: changes[i + 1].from - from, reason }));
}

export function describeReasons(compared: ComparedSchedule, job: number): string[] {
  const waiting = stretchesOf(compared, job).filter(({ reason }) => reason !== "Running");
  const totals = rollups(
    waiting,
    (some) => sum(some, ({ length }) => length),
    ({ reason }) => reason,
  ).sort((a, b) => b[1] - a[1]);
  const { replays = [], medianWait = [] } = compared.onNodes ?? {};
  return [
    `For ${listed.format(totals.map(([reason, length]) => `${formatDuration(length)} ${meaningOf(reason)}`)).replaceAll(/(,| and) (?=\d)/g, "$1 for ")}.`,
    ...(replays.length > 1
      ? [
          `That is in the most typical of ${replays.length} replays, over which its median wait is ${formatDuration(medianWait[job])}.`,
        ]
      : []),
  ];
}

export function reasonsTable(
  explained: { compared: ComparedSchedule; job: number }[],
): Table | undefined {
  const rows = explained.flatMap(({ compared, job }) =>
    stretchesOf(compared, job).map(({ reason, ...times }) => ({
      schedule: compared.name,
      ...times,
      reason: Object.hasOwn(REASONS, reason) ? reason : "Limit",
      meaning: meaningOf(reason),
    })),
  );
  if (rows.length === 0) return undefined;
  return {
    id: "why-reasons",
    title: "The scheduler's reason at each moment",
    clock: explained[0].compared.jobs.clock,
    columns: columnsOf({
      schedule: ["Schedule", "text"],
      from: ["From", "time"],
      length: ["For", "duration"],
      reason: ["Reason", "text"],
      meaning: ["Meaning", "text"],
    }),
    rows,
  };
}

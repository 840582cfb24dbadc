import { group, range, sort } from "d3-array";
import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import type { Input } from "../../result/analysis";
import type { Clock } from "../../result/figure";
import { counted, formatValue } from "../../result/format";
import { columnsOf, type Row, type Table } from "../../result/table";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { type Drawn, drawn } from "./occupancy";
import { type Schedule, scheduleOf } from "./schedule";
import { METRIC_COLUMNS } from "./values";

const isMostlyKnown = (values: Float64Array) => totals(values).count > values.length / 2;

/** What the log says of the replayed jobs, if it has most of their waits. */
export function recordedOf(
  jobs: Jobs,
  rows: Uint32Array,
  simulated: Schedule,
  tau: Seconds,
): Drawn | undefined {
  const [submit, wait, runtime, width] = ["submit", "wait", "runtime", "processors"].map((field) =>
    gather(jobs.numbers(field), rows),
  );
  if (!isMostlyKnown(wait)) return undefined;
  const timing = { ...simulated, submit, wait, runtime, width: width.map(Math.ceil) };
  return drawn(scheduleOf(timing, jobs.machineSize ?? simulated.processors, tau));
}

/** What another simulator made of the replayed jobs. */
export function besideOf(
  { title, jobs: other }: Input,
  jobs: Jobs,
  rows: Uint32Array,
  simulated: Schedule,
  tau: Seconds,
): Drawn {
  const twins = twinsIn(other, jobs);
  const [wait, runtime, width] = ["wait", "runtime", "processors"].map((field) => {
    const values = other.numbers(field);
    return Float64Array.from(rows, (row) => values[twins[row]] ?? NaN);
  });
  if (!isMostlyKnown(wait)) {
    throw new InputError(
      `${title} is no result for these jobs: it has a wait for ${counted(totals(wait).count, "job")} of ${rows.length}. Jobs are matched by size and by time since the first submission, so save the Batsim workload under the same rules.`,
    );
  }
  const timing = {
    ...simulated,
    submit: gather(jobs.numbers("submit"), rows),
    wait,
    runtime,
    width,
  };
  return drawn(
    scheduleOf(timing, other.machineSize ?? jobs.machineSize ?? simulated.processors, tau),
  );
}

/** Each job's row in a result, or −1. Ids are no guide, since a saved workload numbers its jobs anew. */
function twinsIn(result: Jobs, jobs: Jobs): Int32Array {
  const keysOf = (each: Jobs, rows: number[], size: Float64Array) => {
    const submit = each.numbers("submit");
    return (row: number) =>
      `${Math.round(1000 * (submit[row] - submit[rows[0]]))} ${Math.ceil(size[row])}`;
  };
  const [runtime, size] = [jobs.numbers("runtime"), jobs.numbers("processors")];
  const saved = range(jobs.count).filter((row) => runtime[row] > 0 && size[row] > 0);
  const all = range(result.count);
  const asked = result.numbers(
    result.has("requestedProcessors") ? "requestedProcessors" : "processors",
  );
  // A result lists its jobs as they end, so those of one moment are put back in order, last first.
  const lastFirst = sort(
    all,
    (row) => -Number(/\d+$/.exec(`${cellAt(result.find("id"), row)}`)?.[0] ?? row),
  );
  const alike = group(lastFirst, keysOf(result, all, asked));
  const keyOf = keysOf(jobs, saved, size);
  const twins = new Int32Array(jobs.count).fill(-1);
  for (const row of saved) twins[row] = alike.get(keyOf(row))?.pop() ?? -1;
  return twins;
}

/** The jobs, of those that are `scored`, that have all these values. */
export function comparable(columns: Float64Array[], scored?: Mask): Mask {
  const mask = scored?.slice() ?? new Uint8Array(columns[0].length).fill(1);
  for (const values of columns)
    for (let job = 0; job < mask.length; job++) if (Number.isNaN(values[job])) mask[job] = 0;
  return mask;
}

export const coreHoursOf = (jobs: Jobs) =>
  jobs.memo(jobs, "core-hours", () => totals(jobs.numbers("coreHours")).sum);

export function removedByRules(whole: Jobs, jobs: Jobs): string {
  const share = 1 - coreHoursOf(jobs) / coreHoursOf(whole);
  return `Rules removed ${formatValue(share, "share", jobs.clock)} of the log's core-hours.`;
}

export function metricsTable(clock: Clock, rows: Row[]): Table {
  const columns = [...columnsOf({ schedule: ["Schedule", "text"] }), ...METRIC_COLUMNS];
  return { id: "metrics", title: "Metrics", clock, columns, rows };
}

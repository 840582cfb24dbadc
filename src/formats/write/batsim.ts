import { indicesWhere } from "../../math/order";
import { totals } from "../../math/statistics";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { TraceInfo } from "../../trace/trace";
import { rowsInPieces } from "./pieces";

/** What Batsim 4 and Batsim 5 call a profile that only waits. */
type ProfileType = "delay" | "DelayProfile";

/** A workload with a delay profile for each run time. Jobs are numbered anew, and time starts with the first. */
export const batsimWriter =
  (type: ProfileType) => (jobs: Jobs, info: TraceInfo, warn: (message: string) => void) =>
    pieces(runnable(jobs, info, warn), info, type);

function runnable(jobs: Jobs, info: TraceInfo, warn: (message: string) => void): Jobs {
  const [runtime, processors] = [jobs.numbers("runtime"), jobs.numbers("processors")];
  const rows = indicesWhere(jobs.count, (job) => runtime[job] > 0 && processors[job] > 0);
  if (rows.length === 0) {
    throw new InputError(
      `${info.name} has no job with both a run time and a size, which Batsim needs.`,
    );
  }
  if (rows.length < jobs.count) {
    warn(
      `Left out ${counted(jobs.count - rows.length, "job")} with no positive run time or no size.`,
    );
  }
  const limit = jobs.numbers("requestedTime");
  const { length: over } = rows.filter((job) => runtime[job] > limit[job]);
  if (over > 0)
    warn(
      `Batsim will stop ${counted(over, "job")} at the requested time, which the log has running longer.`,
    );
  return jobs.subset(rows);
}

function* pieces(jobs: Jobs, { credit }: TraceInfo, type: ProfileType): Iterable<string> {
  const [submit, runtime, processors] = jobs.numbersOf("submit", "runtime", "processors");
  const head = {
    description: `Written by Queuelore.${credit ? ` Credit for the log: ${credit}` : ""}`,
    nb_res: Math.ceil(Math.max(jobs.machineSize ?? 0, totals(processors).max)),
  };
  const jobAt = (row: number) =>
    JSON.stringify({
      id: `${row + 1}`,
      subtime: Number((submit[row] - submit[0]).toFixed(6)),
      res: Math.ceil(processors[row]),
      walltime: cellAt(jobs.find("requestedTime"), row) ?? undefined,
      profile: `${runtime[row]}`,
    });
  const delays = [...new Set(runtime)];
  const profileAt = (i: number) => `"${delays[i]}": ${JSON.stringify({ type, delay: delays[i] })}`;
  yield `${JSON.stringify(head).slice(0, -1)},\n"jobs": [\n`;
  yield* listed(jobs.count, jobAt);
  yield '\n],\n"profiles": {\n';
  yield* listed(delays.length, profileAt);
  yield "\n}}\n";
}

function* listed(count: number, itemAt: (index: number) => string): Iterable<string> {
  for (const rows of rowsInPieces(count))
    yield (rows[0] > 0 ? ",\n" : "") + rows.map(itemAt).join(",\n");
}

import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import { counted, formatValue } from "../../result/format";
import type { Jobs } from "../../trace/jobs";
import { lacking } from "../lacking";
import { screenJobs } from "../screening";
import type { Replay } from "./engine/simulator";
import { startsAndEnds } from "./occupancy";
import type { WorkloadParameters } from "./parameters";

/** Applies the replay conventions: which jobs are replayed, how wide and long, and on what machine. */
export function prepareReplay(jobs: Jobs, parameters: WorkloadParameters) {
  for (const field of ["runtime", "processors"]) jobs.require(field, "a replay");
  const [runtime, request, allocated] = ["runtime", "requestedTime", "processors"].map((field) =>
    jobs.numbers(field),
  );
  const width = jobs
    .numbers("requestedProcessors")
    .map((asked, job) => Math.ceil(asked || allocated[job]));
  const { processors, origin } = machineOf(jobs, width, parameters.processors);
  const { missingRequest, load, widest = processors } = parameters;
  const needsRequest =
    missingRequest === "auto" ? lacking(jobs, "requestedTime").few : missingRequest === "leave-out";
  const { rows, notes } = screenJobs(
    jobs.count,
    {
      "with no positive run time": (job) => !(runtime[job] > 0),
      "with no size": (job) => !(width[job] > 0),
      "wider than the machine": (job) => width[job] > processors || allocated[job] > processors,
      [`wider than ${counted(widest, "processor")}`]: (job) =>
        Math.max(width[job], allocated[job] || 0) > widest,
      "with no requested time": (job) => needsRequest && Number.isNaN(request[job]),
    },
    "replay",
  );
  const machineNote = `The machine has ${counted(processors, "processor")}: ${origin}.`;

  const recordedRuntime = gather(runtime, rows);
  const asked = gather(request, rows);
  const limit = asked.map((seconds, job) => seconds || recordedRuntime[job]);
  const standIns = rows.length - totals(asked).count;
  if (standIns > 0)
    notes.push(`The run time stands in as the request of ${counted(standIns, "job")} with none.`);
  const cuts = parameters.overrun === "cut";
  const overruns = recordedRuntime.filter((seconds, job) => seconds > limit[job]).length;
  if (overruns > 0) {
    notes.push(
      `${cuts ? "Cut to the request" : "Allowed to run past the request"}: ${counted(overruns, "job")}.`,
    );
  }
  if (load !== 1) notes.push(`Jobs arrive ${load} times as fast as recorded.`);

  const submit = gather(jobs.numbers("submit"), rows);
  const replayed = cuts
    ? recordedRuntime.map((seconds, job) => Math.min(seconds, limit[job]))
    : recordedRuntime;
  const input: Omit<Replay, "correction"> = {
    processors,
    submit: load === 1 ? submit : submit.map((time) => submit[0] + (time - submit[0]) / load),
    runtime: replayed,
    width: gather(width, rows),
    limit,
  };
  const coreHours = jobs.numbers("coreHours");
  const coreHoursLeftOut =
    Math.max(0, 1 - totals(gather(coreHours, rows)).sum / totals(coreHours).sum) || 0;
  if (coreHoursLeftOut > 0)
    notes.push(
      `The jobs left out hold ${formatValue(coreHoursLeftOut, "share", jobs.clock)} of the workload's core-hours.`,
    );
  if (parameters.trim === "ends")
    notes.push(
      "The first 1% of jobs to finish, and those that finish after the last submission, are not scored.",
    );
  return { input, rows, machineNote, notes, coreHoursLeftOut };
}

function machineOf(jobs: Jobs, width: Float64Array, chosen: number | undefined) {
  if (chosen) return { processors: chosen, origin: "as set" };
  if (jobs.machineSize) return { processors: jobs.machineSize, origin: "as the header says" };
  const allocated = jobs.numbers("processors");
  let inUse = 0;
  let peak = Math.max(totals(width).max, totals(allocated).max);
  startsAndEnds(jobs.numbers("start"), jobs.numbers("end"), {
    onStart(job) {
      inUse += allocated[job] || 0;
      peak = Math.max(peak, inUse);
    },
    onEnd(job) {
      inUse -= allocated[job] || 0;
    },
  });
  return { processors: Math.ceil(peak), origin: "the log's peak use, or its widest job" };
}

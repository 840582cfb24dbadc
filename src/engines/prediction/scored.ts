import { cached } from "../../math/cache";
import { gather, indicesWhere, sortOrder } from "../../math/order";
import { counted, formatDuration, listed } from "../../trace/format";
import { partsOf } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import { missingCount, screenJobs } from "../../trace/screening";
import { FIRST_GUESS } from "./baselines";
import { usableParts } from "./class-ladder";
import { ownerField } from "./similar/history";

/** The jobs that every predictor learns from and is scored on, and the start and end times of all jobs. */
export const scoredJobs = cached((jobs: Jobs) => {
  jobs.require("runtime", "a forecast");
  const [submit, wait, runtime] = jobs.numbersOf("submit", "wait", "runtime");
  const { rows, notes, excluded } = screened(jobs);
  const isScored = new Uint8Array(jobs.count);
  for (const job of rows) isScored[job] = 1;
  const start = submit.map((time, job) => time + (wait[job] || 0));
  const end = start.map((time, job) => time + (runtime[job] || 0));
  const byStart = gather(rows, sortOrder(gather(start, rows)));
  return { rows, notes, excluded, isScored, start, end, byStart, byEnd: sortOrder(end) };
});

/** The scored jobs among `rows`. */
export const scoredAmong = cached((jobs: Jobs, rows: Uint32Array): Uint32Array => {
  const { isScored } = scoredJobs(jobs);
  return gather(
    rows,
    indicesWhere(rows.length, (i) => isScored[rows[i]]),
  );
});

/** The scored jobs among `rows`, in the order in which they finished. */
export const inOrderOfEnd = cached((jobs: Jobs, rows: Uint32Array): Uint32Array => {
  const scored = scoredAmong(jobs, rows);
  return gather(scored, sortOrder(gather(scoredJobs(jobs).end, scored)));
});

function screened(jobs: Jobs) {
  const [wait, runtime, request] = jobs.numbersOf("wait", "runtime", "requestedTime");
  const [noWait, noRequest] = [missingCount(jobs, "wait"), missingCount(jobs, "requestedTime")];
  const found = screenJobs(
    jobs.count,
    {
      "with no positive run time": (job) => !(runtime[job] > 0),
      "with no wait": (job) => noWait.few && Number.isNaN(wait[job]),
      "with no requested time": (job) => noRequest.few && Number.isNaN(request[job]),
    },
    "score",
  );
  if (!noWait.few) {
    found.notes.push(
      `With no wait, ${counted(noWait.count, "job")} count as finished at submission plus run time.`,
    );
  }
  if (!noRequest.few) {
    found.notes.push(
      `For ${counted(noRequest.count, "job")} with no requested time, a predictor that would use it takes the median run time so far, or ${formatDuration(FIRST_GUESS)} before any job has finished.`,
    );
  }
  if (!jobs.has("user")) {
    const owner = ownerField(jobs);
    const exception =
      owner === "user" ? "" : ` The exception is similar, which keeps one for each ${owner}.`;
    found.notes.push(`The log names no users, so all jobs share one history.${exception}`);
  }
  return found;
}

/** Notes that apply to every predictor's forecasts of these jobs. */
export function forecastNotes(jobs: Jobs, classes: string): string[] {
  const usable = usableParts(jobs, classes);
  const dropped = partsOf(classes).filter((part) => part !== "" && !usable.includes(part));
  const remains =
    usable.length > 0
      ? `classes are defined by ${listed.format(usable)}`
      : "only class is all jobs";
  return [
    ...scoredJobs(jobs).notes,
    ...(dropped.length > 0
      ? [`No job has a value for ${listed.format(dropped)}, so a predictor's ${remains}.`]
      : []),
    "A forecast uses only what was known when its job was submitted, and is capped at the request.",
    "Accuracy is the mean of min(forecast, actual) / max(forecast, actual). An interval's width is its upper end divided by its lower end.",
  ];
}

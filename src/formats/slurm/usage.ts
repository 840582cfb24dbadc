import type { JobDraft } from "../layouts/job-draft";
import { readDuration, readSize } from "../values/amounts";
import { statusCode } from "../values/statuses";
import type { StepTotals } from "./folded-steps";
import { readColumn, readCount, resourceIn } from "./resources";
import { BUILT_IN_STEP } from "./step-cells";

// What a job used, which Slurm measures step by step. `jobs` has each step's job, and otherwise −1.

export function readUsage(draft: JobDraft, jobs: Int32Array): void {
  const total = (name: string, read: (amount?: string) => number) =>
    readColumn(draft.table, "TRESUsageInTot", (list) => read(resourceIn(list, name)));
  const memoryTotals = total("mem", readSize);
  const folded = draft.table.steps.totals(jobs.length);
  draft.table.temporaries.push(folded.memory, folded.cpuTime);
  const isMeasured = new Uint8Array(jobs.length);
  const peaks = draft.numbers("memory");
  for (let step = 0; step < jobs.length; step++) {
    if (folded.memory[step] > 0) isMeasured[step] = 1;
    if (jobs[step] >= 0 && (peaks[step] > 0 || (memoryTotals?.[step] ?? 0) > 0))
      isMeasured[jobs[step]] = 1;
  }
  readMemory(draft, jobs, folded, memoryTotals);
  readCpuTime(draft, jobs, folded.cpuTime, total("cpu", readDuration), isMeasured);
}

/**
 * A job's memory is its largest step's total. MaxRSS is per task, so it needs the step's task
 * count.
 */
function readMemory(
  draft: JobDraft,
  jobs: Int32Array,
  { memory: largest, hasSteps }: StepTotals,
  totals?: Float64Array,
): void {
  const { table } = draft;
  const [memory, processors] = [draft.numbers("memory"), draft.numbers("processors")];
  const [id, name] = [draft.source("id"), draft.source("name")];
  const tasks = readColumn(table, "NTasks", readCount);
  const isChosen = table.settings.columns?.memory !== undefined;
  const tasksOf = (row: number) => {
    if (isChosen) return 1;
    if (tasks && tasks[row] > 0) return tasks[row];
    const isBuiltInStep =
      jobs[row] >= 0 && [id, name].some((of) => BUILT_IN_STEP.test(of?.textAt(row) ?? ""));
    return isBuiltInStep || (processors[row] || processors[jobs[row]]) === 1 ? 1 : NaN;
  };
  for (let row = 0; row < jobs.length; row++) if (jobs[row] >= 0) hasSteps[jobs[row]] = 1;
  for (let row = 0; row < jobs.length; row++) {
    // A step too short to be sampled has no peak.
    const used = (!isChosen && totals?.[row]) || (memory[row] || 0) * tasksOf(row);
    const job = jobs[row] >= 0 ? jobs[row] : row;
    if (!hasSteps[row] || used > 0) largest[job] = Math.max(largest[job], used);
  }
  memory.set(largest);
}

/** TotalCPU adds up the steps that have ended and are exported, so it is zero under `sacct -X`. */
function readCpuTime(
  draft: JobDraft,
  jobs: Int32Array,
  ofSteps: Float64Array,
  sampled: Float64Array | undefined,
  isMeasured: Uint8Array,
): void {
  const cpuTime = draft.numbers("cpuTime");
  for (let step = 0; step < jobs.length; step++)
    if (jobs[step] >= 0) ofSteps[jobs[step]] += cpuTime[step] || sampled?.[step] || 0;
  const [running, isGiven] = [statusCode("running"), Boolean(draft.source("cpuTime") || sampled)];
  draft.fill(
    "cpuTime",
    (job) => ofSteps[job] || sampled?.[job] || (isGiven && isMeasured[job] ? 0 : NaN),
  );
  for (let job = 0; job < jobs.length; job++) if (draft.status[job] === running) cpuTime[job] = NaN;
}

import type { Column, TextColumn } from "../../trace/columns";
import { OUT_OF_MEMORY } from "../../trace/efficiency";
import { FIELDS, fieldColumn } from "../../trace/fields";
import type { JobDraft } from "../layouts/job-draft";
import { textColumn, withTexts } from "../layouts/other-columns";
import { free } from "../number-store";
import { readDuration, readSize } from "../values/amounts";
import { meansUnknown } from "../values/numbers";
import { stateIn, statusCode } from "../values/statuses";
import { readColumn, readCount, resourceIn } from "./resources";
import { BUILT_IN_STEP } from "./step-cells";

// What a job used, which Slurm measures step by step. `jobs` has each step's job, and otherwise −1.

const RUNNING = statusCode("running");

export function readUsage(draft: JobDraft, jobs: Int32Array): void {
  const total = (name: string, read: (amount?: string) => number) =>
    readColumn(draft.table, "TRESUsageInTot", (list) => read(resourceIn(list, name)));
  const memoryTotals = total("mem", readSize);
  const { steps } = draft.table;
  const folded = {
    hasSteps: steps.marks(jobs.length),
    memory: steps.take("memory", jobs.length),
    cpuTime: steps.take("cpuTime", jobs.length),
  };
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
  draft.details.tasks = () => taskCounts(draft, jobs);
  draft.details.gpuUse = gpuUseOf(draft, jobs);
  draft.details.state = () => statesOf(draft, jobs);
}

/** For each job, the most of a measure among its own row and all its steps. */
function mostOf(folded: Float64Array, jobs: Int32Array, ofRows?: Float64Array): Float64Array {
  for (let row = 0; ofRows && row < jobs.length; row++) {
    const job = jobs[row] >= 0 ? jobs[row] : row;
    if (ofRows[row] > folded[job]) folded[job] = ofRows[row];
  }
  if (ofRows) free(ofRows);
  return folded;
}

function taskCounts({ table }: JobDraft, jobs: Int32Array): Column | undefined {
  const ofRows = readColumn(table, "NTasks", readCount);
  if (!ofRows) return undefined;
  const tasks = mostOf(table.steps.take("tasks", jobs.length), jobs, ofRows);
  for (let row = 0; row < tasks.length; row++) tasks[row] ||= NaN;
  return fieldColumn("tasks", tasks);
}

/** `gres/gpuutil` is summed over a step's GPUs, and is each one's highest reading. */
function gpuUseOf(draft: JobDraft, jobs: Int32Array): (() => Column) | undefined {
  const { table } = draft;
  const folded = table.steps.take("gpuUse", jobs.length);
  const isListed = table.find("TRESUsageInTot")?.texts.some((list) => /gpuutil/i.test(list));
  const read = (list: string) => readCount(resourceIn(list, "gres/gpuutil"));
  const uses = mostOf(
    folded,
    jobs,
    isListed ? readColumn(table, "TRESUsageInTot", read) : undefined,
  );
  const gpus = draft.find("gpus");
  if (!gpus || !uses.some((use) => use >= 0)) {
    free(uses);
    return undefined;
  }
  for (let row = 0; row < uses.length; row++) {
    const isKnown = uses[row] >= 0 && gpus[row] > 0 && draft.status[row] !== RUNNING;
    uses[row] = isKnown ? Math.min(1, uses[row] / (100 * gpus[row])) : NaN;
  }
  return () => fieldColumn("gpuUse", uses);
}

/** A script whose step is killed for memory ends as FAILED. One that goes on to complete has not died. */
function statesOf(draft: JobDraft, jobs: Int32Array): TextColumn | undefined {
  const source = draft.source("status");
  if (!source?.texts.length) return undefined;
  const states = withTexts(textColumn(FIELDS.state.label, source), (text) =>
    meansUnknown(text) ? "" : stateIn(text),
  );
  const { codes, texts } = states;
  const [failed, killed] = [texts.indexOf("FAILED"), texts.indexOf(OUT_OF_MEMORY)];
  if (failed < 0 || killed < 0) return states;
  const hasKilledStep = draft.table.steps.take("outOfMemory", jobs.length);
  for (let row = 0; row < jobs.length; row++)
    if (jobs[row] >= 0 && codes[row] === killed) hasKilledStep[jobs[row]] = 1;
  for (let row = 0; row < jobs.length; row++)
    if (codes[row] === failed && hasKilledStep[row]) codes[row] = killed;
  free(hasKilledStep);
  return states;
}

/**
 * A job's memory is its largest step's total. MaxRSS is per task, so it needs the step's task
 * count.
 */
function readMemory(
  draft: JobDraft,
  jobs: Int32Array,
  { memory: largest, hasSteps }: { memory: Float64Array; hasSteps: Uint8Array },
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
  const isGiven = Boolean(draft.source("cpuTime") || sampled);
  draft.fill(
    "cpuTime",
    (job) => ofSteps[job] || sampled?.[job] || (isGiven && isMeasured[job] ? 0 : NaN),
  );
  for (let job = 0; job < jobs.length; job++) if (draft.status[job] === RUNNING) cpuTime[job] = NaN;
}

import { sum } from "d3-array";
import type { Analysis, Parameters, Result, RunContext } from "../contracts/analysis";
import type { OnProgress } from "../contracts/experiment";
import { loadSolver } from "../math/linear-program";
import { buffersOf } from "../trace/columns";
import { isField, RUNTIME_SO_FAR } from "../trace/fields";
import { coreHoursOf, type Jobs } from "../trace/jobs";
import { analysisById } from "./catalogue";
import { type PackedPlan, unpacked } from "./packed-plan";
import { earlierModel, knownResult } from "./planning";
import type { Compute, KeptResult, Plan } from "./runs";
import type { Workspace } from "./workspace";

/** Loads what an analysis needs, and runs it in this thread. */
async function runAnalysis(
  analysis: Analysis,
  jobs: Jobs,
  parameters: Parameters,
  context: RunContext<unknown>,
): Promise<Result> {
  const [{ run }, solve] = await Promise.all([analysis.load(), analysis.solves && loadSolver()]);
  return run(jobs, parameters, { ...context, solve });
}

type OnResult = (plan: Plan, result: KeptResult) => void;

/** Slow to derive, and so left to the thread that computes, which may not even need them. */
const FROM_SUBMISSION = ["hour", "weekday"];

/** Awaits `pause` after each column, since under rules every one of them has to be gathered. */
export async function packPlan(
  plan: Plan,
  earlier?: unknown,
  pause?: () => Promise<void>,
): Promise<PackedPlan> {
  const {
    analysis,
    parameters,
    title,
    whole,
    workload: { jobs },
  } = plan;
  // Core-hours count the time so far of the jobs that are still running.
  const names = [...analysis.reads(parameters, jobs), RUNTIME_SO_FAR].map((name) =>
    FROM_SUBMISSION.includes(name) && !jobs.names().includes(name) ? "submit" : name,
  );
  // A computed column or a run's may be replaced during a pause, so those are taken first.
  const data = jobs.pack(names.filter((name) => !isField(name)));
  for (const name of names.filter(isField)) {
    Object.assign(data.columns, jobs.pack([name]).columns);
    await pause?.();
  }
  return {
    analysisId: analysis.id,
    parameters,
    title,
    jobs: data,
    inputs: plan.inputs.map(({ name, title, jobs }) => ({
      name,
      title,
      jobs: jobs.pack(analysis.readsOfInput?.(jobs, parameters) ?? jobs.names()),
    })),
    removedByRules:
      whole.count > jobs.count ? 1 - coreHoursOf(jobs) / coreHoursOf(whole) : undefined,
    earlier,
  };
}

/** The bytes that are copied to send a plan to another thread. */
export function bytesIn(packed: PackedPlan): number {
  const buffers = [packed, ...packed.inputs].flatMap(({ jobs }) => buffersOf(jobs.columns));
  return sum(buffers, (buffer) => buffer.byteLength);
}

export const computePacked = (plan: PackedPlan, onProgress: OnProgress = () => {}) =>
  runAnalysis(analysisById(plan.analysisId), ...unpacked(plan, onProgress));

/** A live analysis is never sent to another thread, and so sees the whole trace. */
export const computeHere: Compute = async (plan, earlier, onProgress) =>
  plan.analysis.keeps === "live"
    ? runAnalysis(plan.analysis, plan.workload.jobs, plan.parameters, plan)
    : computePacked(await packPlan(plan, earlier), onProgress);

/**
 * Executes a plan, and passes the result to `onResult`. An experiment's parts run in parallel, and
 * each but the last also gives a partial result, whose `only` parameter lists the parts so far.
 */
export async function executePlan(
  workspace: Workspace,
  plan: Plan,
  compute: Compute,
  { onProgress, onResult }: { onProgress: OnProgress; onResult: OnResult },
): Promise<void> {
  const { run, parts } = await plan.analysis.load();
  const { jobs } = plan.workload;
  const earlier = earlierModel(workspace, plan);
  const known = await knownResult(workspace, plan);
  if (known || !parts) {
    onResult(plan, known ?? (await compute(plan, earlier, onProgress)));
    return;
  }
  const wanted = parts(jobs, plan.parameters, plan.inputs);
  const model: Record<number, unknown> = { ...(earlier as object) };
  const progress = wanted.map((part) => Number(part in model));
  const limitedTo = (some: number[]) => ({
    ...plan,
    parameters: { ...plan.parameters, only: some.join() },
  });
  const add = (each: Plan) =>
    onResult(
      each,
      run(jobs, each.parameters, { earlier: model, title: plan.title, inputs: plan.inputs }),
    );

  let hasFailed = false;
  async function finish(part: number, place: number): Promise<void> {
    if (part in model) return;
    const report = (share: number) => {
      progress[place] = share;
      onProgress(sum(progress) / wanted.length);
    };
    const result = await compute(limitedTo([part]), undefined, report);
    Object.assign(model, result.model);
    report(1);
    const done = wanted.filter((each) => each in model);
    if (hasFailed || done.length === wanted.length) return;
    add(limitedTo(done));
  }
  await Promise.all(wanted.map(finish)).catch((error) => {
    hasFailed = true;
    throw error;
  });
  add(plan);
}

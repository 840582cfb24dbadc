import { sum } from "d3-array";
import type { Result } from "../contracts/analysis";
import type { Plan, RunResult } from "./runs";
import type { Workspace } from "./workspace";

type OnProgress = (share: number) => void;
type OnResult = (plan: Plan, result: RunResult) => void;
type Compute = (plan: Plan, earlier: unknown, onProgress: OnProgress) => Promise<Result>;

/**
 * Carries out a plan, and hands over its result. Independent parts are computed side by side, and
 * as each ends the run so far is handed over too. It names its parts, so it can be made again.
 */
export async function carryOut(
  workspace: Workspace,
  plan: Plan,
  compute: Compute,
  { onProgress, onResult }: { onProgress: OnProgress; onResult: OnResult },
): Promise<void> {
  const { run, parts } = await plan.analysis.load();
  const { jobs } = plan.workload;
  const earlier = workspace.earlierModel(plan);
  const known = await workspace.knownResult(plan);
  if (known || !parts) {
    onResult(plan, known ?? (await compute(plan, earlier, onProgress)));
    return;
  }
  const wanted = parts(jobs, plan.parameters, plan.inputs);
  const model: Record<number, unknown> = { ...(earlier as object) };
  const shares = wanted.map((part) => Number(part in model));
  const limitedTo = (some: number[]) => ({
    ...plan,
    parameters: { ...plan.parameters, only: some.join() },
  });
  const add = (each: Plan) =>
    onResult(each, run(jobs, each.parameters, { earlier: model, inputs: plan.inputs }));

  let hasFailed = false;
  async function finish(part: number, place: number): Promise<void> {
    if (part in model) return;
    const report = (share: number) => {
      shares[place] = share;
      onProgress(sum(shares) / wanted.length);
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

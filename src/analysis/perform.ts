import { loadSolver } from "../math/linear-program";
import type { Analysis, Parameters, Result, RunContext } from "../result/analysis";
import type { Jobs } from "../trace/jobs";

/** Loads what an analysis needs, and runs it in this thread. */
export async function perform(
  analysis: Analysis,
  jobs: Jobs,
  parameters: Parameters,
  context: RunContext<unknown>,
): Promise<Result> {
  const [{ run }, solve] = await Promise.all([analysis.load(), analysis.solves && loadSolver()]);
  return run(jobs, parameters, { ...context, solve });
}

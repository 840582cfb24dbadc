import { POLICIES } from "../analyses/simulate/policies";
import { cells, run, workspaceOf } from "./traces";

/** A job that asks for just its run time, and is recorded as starting at once. */
export const job = (processors, runtime, more) => ({
  processors,
  runtime,
  requestedTime: runtime,
  wait: 0,
  ...more,
});

export const FOUR = [job(2, 10), job(4, 5), job(2, 20), job(2, 8)];

export async function simulate(jobs, parameters, header = "; MaxProcs: 4\n") {
  const workspace = await workspaceOf(jobs, header);
  const { result } = await run(workspace, "simulate", parameters);
  return { ...result, waits: cells(workspace.jobs, "simulatedWait"), workspace };
}

export const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) =>
        permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]),
      );

export const ON_POOLS = Object.keys(POLICIES).filter((id) => id !== "slurm");

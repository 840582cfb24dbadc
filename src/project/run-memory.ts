import { sum } from "d3-array";
import type { Declaration, Parameters, Result } from "../contracts/analysis";
import { InputError } from "../trace/errors";
import { counted, formatNumber } from "../trace/format";
import { largeBuffersIn } from "./large-arrays";

const GIB = 2 ** 30;
/** For a tab's results and the run that is being made. With the traces, that stays under 8 GB. */
export const RUNS_BYTES = 5 * GIB;
/** Unless its declaration says otherwise. A study takes only some of the jobs as its tasks. */
const BYTES_PER_JOB = { analysis: 220, study: 100 };

export const bytesToRun = (
  { bytesPerJob, study }: Declaration,
  jobs: number,
  parameters: Parameters = {},
) => jobs * (bytesPerJob?.(parameters) ?? BYTES_PER_JOB[study ? "study" : "analysis"]);

export const bytesHeldBy = (results: Result[]) =>
  sum(largeBuffersIn(results), (buffer) => buffer.byteLength);

/** Refuses a run for which the results that are `held` leave no room. */
export function checkMemory(
  analysis: Declaration,
  jobs: number,
  held: Result[],
  parameters?: Parameters,
): void {
  const [needed, used] = [bytesToRun(analysis, jobs, parameters), bytesHeldBy(held)];
  if (needed + used <= RUNS_BYTES) return;
  const inGib = (bytes: number) => `${formatNumber(Math.round((10 * bytes) / GIB) / 10)} GiB`;
  const fitsAlone = needed <= RUNS_BYTES;
  throw new InputError(
    `A run on ${counted(jobs, "job")} needs about ${inGib(needed)}${fitsAlone ? `, and the other runs hold ${inGib(used)}` : ""}. The page's limit for runs is ${inGib(RUNS_BYTES)}. ${fitsAlone ? "Remove a run, keep" : "Keep"} fewer jobs with a rule, or use the command line, which has no such limit.`,
  );
}

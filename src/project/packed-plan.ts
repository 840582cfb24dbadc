import type { Parameters, RunContext } from "../contracts/analysis";
import type { OnProgress } from "../contracts/experiment";
import { Jobs } from "../trace/jobs";
import type { JobData } from "../trace/trace";

/** A plan as plain data, with only the columns that it reads. Every thread computes from this. */
export interface PackedPlan {
  analysisId: string;
  parameters: Parameters;
  title: string;
  jobs: JobData;
  inputs: { name: string; title: string; jobs: JobData }[];
  removedByRules?: number;
  earlier: unknown;
}

/** The arguments of an analysis's `run`. */
export function unpacked(
  { analysisId: _, parameters, jobs, inputs, ...context }: PackedPlan,
  onProgress: OnProgress,
): [Jobs, Parameters, RunContext<unknown>] {
  const others = inputs.map((input) => ({ ...input, jobs: new Jobs(input.jobs) }));
  return [
    new Jobs(jobs),
    parameters,
    { ...context, inputs: others, onProgress: throttledProgress(onProgress) },
  ];
}

/** Passes on only whole percents, since every report is a message between threads. */
export function throttledProgress(onProgress: OnProgress): OnProgress {
  let last = -1;
  return (share) => {
    const percent = Math.floor(100 * share);
    if (percent > last) onProgress(percent / 100);
    last = Math.max(last, percent);
  };
}

import { expose } from "comlink";
import { type Parameters, perform, type Result } from "../contracts/analysis";
import { analysisById } from "../project/catalogue";
import { Jobs } from "../trace/jobs";
import type { JobData } from "../trace/trace";
import { inPercents, type OnProgress } from "./progress";

interface Order {
  analysisId: string;
  parameters: Parameters;
  title: string;
  jobs: JobData;
  inputs: { name: string; title: string; jobs: JobData }[];
  earlier: unknown;
}

const analyst = {
  run(
    { analysisId, parameters, title, jobs, inputs, earlier }: Order,
    onProgress: OnProgress,
  ): Promise<Result> {
    return perform(analysisById(analysisId), new Jobs(jobs), parameters, {
      title,
      inputs: inputs.map((input) => ({ ...input, jobs: new Jobs(input.jobs) })),
      earlier,
      onProgress: inPercents(onProgress),
    });
  },
};

export type Analyst = typeof analyst;

expose(analyst);

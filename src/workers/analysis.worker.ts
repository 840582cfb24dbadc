import { expose } from "comlink";
import { analysisById } from "../analysis/catalogue";
import type { Parameters, Result } from "../result/analysis";
import { Jobs } from "../trace/jobs";
import type { JobData } from "../trace/trace";
import { inPercents, type OnProgress } from "./progress";

interface Order {
  analysisId: string;
  parameters: Parameters;
  jobs: JobData;
  earlier: unknown;
}

const analyst = {
  async run(
    { analysisId, parameters, jobs, earlier }: Order,
    onProgress: OnProgress,
  ): Promise<Result> {
    const { run } = await analysisById(analysisId).load();
    return run(new Jobs(jobs), parameters, { earlier, onProgress: inPercents(onProgress) });
  },
};

export type Analyst = typeof analyst;

expose(analyst);

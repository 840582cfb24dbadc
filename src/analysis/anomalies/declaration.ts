import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";
import { by, JOB_TRACE } from "../common-parameters";
import { FLURRIES, PELT } from "../references";

const parameters = z.object({ by });
export type AnomaliesParameters = z.output<typeof parameters>;

export const anomalies = declareAnalysis({
  id: "anomalies",
  title: "Anomalies",
  question: "Whose run times changed suddenly and for good, and who flooded the queue?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    shifts: { label: "Shifts", unit: "count" },
    flurries: { label: "Flurries", unit: "count" },
  },
  columns: {
    shift: "On the first job after a shift, the median run time after it over the one before",
    afterShift: "On the jobs from a shift to their class's next change, that shift's rank",
    flurry: "On the jobs of a flurry, its rank",
  },
  keeps: "latest",
  reads: ({ by }) => ["id", "submit", "runtime", "user", by],
  method: ({ by }, jobs) =>
    `searched ${jobs} for shifts in the run times of each ${by}, and for flurries`,
  cites: () => [PELT, FLURRIES],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});

import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";
import { by, JOB_TRACE } from "../common-parameters";

const parameters = z.object({ by });
export type GroupsParameters = z.output<typeof parameters>;

export const groups = declareAnalysis({
  id: "groups",
  title: "Groups",
  question: "How do run times differ between users, groups or executables?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    classes: { label: "Classes", unit: "count" },
    jobs: { label: "Jobs in a class", unit: "count" },
  },
  columns: {},
  keeps: "live",
  reads: ({ by }) => ["runtime", "processors", by],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});

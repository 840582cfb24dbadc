import { declareAnalysis } from "../../result/analysis";
import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import { bins, scaleOf, weight } from "../charts/options";
import { JOB_TRACE } from "../common-parameters";
import { QUANTITIES } from "./quantities";

const parameters = z.object({
  form: parameter(z.enum(["cumulative", "tail", "histogram"]).default("cumulative"), {
    label: "Form",
    help: "tail is the complementary distribution, with a logarithmic share.",
  }),
  fit: parameter(z.enum(QUANTITIES).default("runtime"), {
    label: "Fit",
    help: "The quantity to which four distributions are fitted.",
  }),
  scale: scaleOf("Scale"),
  bins,
  weight,
});
export type DistributionsParameters = z.output<typeof parameters>;

export const distributions = declareAnalysis({
  id: "distributions",
  title: "Distributions",
  question: "How are run times, waits, sizes, arrivals and slowdowns distributed?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    fitted: { label: "Positive values fitted", unit: "count" },
    distance: { label: "Kolmogorov–Smirnov distance of the best fit", unit: "number" },
  },
  columns: {},
  keeps: "live",
  reads: () => ["submit", "wait", "runtime", "processors"],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});

import { declareAnalysis } from "../../../contracts/analysis";
import { bins, JOB_TRACE, resource, scaleOf, weight } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import type { Jobs } from "../../../trace/jobs";
import { ALL_RESOURCES, type Resource } from "../../../trace/resources";
import { z } from "../../../trace/zod";

const SIZES = ALL_RESOURCES.map(({ size }) => size);
const QUANTITIES = ["runtime", "wait", ...SIZES, "interarrival", "slowdown"] as const;
export type Quantity = (typeof QUANTITIES)[number];

/** Those that the page shows, with one size. */
export const quantitiesOf = ({ size }: Resource) =>
  QUANTITIES.filter((each) => each === size || !SIZES.some((other) => other === each));

export function measureOf(jobs: Jobs, quantity: Quantity) {
  return quantity === "interarrival"
    ? { label: "Inter-arrival time", unit: "duration" as const }
    : { label: jobs.label(quantity), unit: jobs.unit(quantity) };
}

const parameters = z.object({
  form: parameter(z.enum(["cumulative", "tail", "histogram"]).default("cumulative"), {
    label: "Form",
    help: "cumulative is the CDF, and tail is the complementary CDF on a logarithmic axis.",
  }),
  fit: parameter(z.enum(QUANTITIES).default("runtime"), {
    label: "Fit",
    help: "The quantity to which four distributions are fitted.",
  }),
  scale: scaleOf("Scale"),
  bins,
  weight,
  resource,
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
  reads: () => ["submit", "wait", "runtime", ...SIZES],
});

import type { Measure } from "../../result/figure";
import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import type { Jobs } from "../../trace/jobs";

const MOST_BINS = 400;

const scales = z.enum(["auto", "log", "linear"]).default("auto");
export type Scale = z.output<typeof scales>;

export const scaleOf = (label: string) =>
  parameter(scales, { label, help: "auto is logarithmic for values that span two powers of ten." });

export const bins = parameter(z.int().min(2).max(MOST_BINS).optional(), {
  label: "Bins",
  help: "About how many bins a chart has; their edges are round.",
});

export const weight = parameter(z.enum(["jobs", "coreHours"]).default("jobs"), {
  label: "Weight",
  help: "Whether each job counts once, or by its core-hours.",
});
export type Weight = z.output<typeof weight>;

export const along = (usual: "time" | "job") =>
  parameter(z.enum(["time", "job"]).default(usual), {
    label: "Along x",
    help: "Places jobs by their submission time, or by their number in submission order.",
  });

export interface ChartOptions {
  scale?: Scale;
  bins?: number;
  weight?: Weight;
}

export function weighting(jobs: Jobs, weight?: Weight): Measure & { weights?: Float64Array } {
  if (weight !== "coreHours") return { label: "Jobs", unit: "count" };
  jobs.require("coreHours", "weighting by core-hours");
  return { label: "Core-hours", unit: "number", weights: jobs.numbers("coreHours") };
}

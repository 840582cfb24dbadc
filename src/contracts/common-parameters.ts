import { clusterSchema } from "../trace/cluster/schema";
import { DEFAULT_TAU } from "../trace/metrics";
import { ALL_RESOURCES, RESOURCE_IDS } from "../trace/resources";
import { z } from "../trace/zod";
import { parameter } from "./parameters";

/** An input named `cluster` is read into this parameter. The dashboard supplies the trace's own. */
export const cluster = parameter(clusterSchema.optional(), {
  label: "Cluster",
  shown: "never",
  takes: "the cluster's tables, which the input cluster fills",
  help: "Its nodes, partitions, settings, accounts, qos and outages. A table that is absent is inferred from the log.",
});

export const CLUSTER_INPUT = {
  cluster: "Files or a folder that describe the cluster; may be given several times",
};

export const JOB_TRACE = { jobs: "A job trace" };

export const tau = parameter(z.number().positive().default(DEFAULT_TAU), {
  label: "Slowdown floor τ",
  unit: "duration",
  help: "In bounded slowdown, a shorter job counts as having run this long.",
});

export const by = parameter(z.string().default("user"), {
  label: "Group by",
  takes: "a grouping",
  help: "How jobs are grouped into classes: a text field, a count such as processors, hour, timeOfDay or weekday, or several joined by +.",
});

export const only = parameter(
  z
    .string()
    .regex(/^\d+(, *\d+)*$/, "Use whole numbers, separated by commas")
    .optional(),
  {
    label: "Only these runs",
    takes: "numbers from 0, joined by commas",
    help: "Performs only some of the runs. A cancelled experiment lists its finished runs here.",
    shown: "never",
  },
);

export const values = parameter(z.string().optional(), {
  label: "Values",
  takes: "values joined by commas, or a range such as 0.8..1.4",
  help: "A range gives seven evenly spaced values. If unset, values that suit the parameter.",
});

const MAX_BINS = 400;

const scales = z.enum(["auto", "log", "linear"]).default("auto");
export const scaleOf = (label: string) =>
  parameter(scales, { label, help: "auto is logarithmic for values that span two powers of ten." });

export const bins = parameter(z.int().min(2).max(MAX_BINS).optional(), {
  label: "Bins",
  help: "About how many bins a chart has; their edges are round numbers.",
});

export const resource = parameter(z.enum(RESOURCE_IDS).default("cores"), {
  label: "Resource",
  help: "What a job's size is, and what use is counted in. In a log with no processor counts, GPUs or nodes stand in for cores.",
  shown: "never",
});

export const weight = parameter(
  z.enum(["jobs", ...ALL_RESOURCES.map(({ hours }) => hours)]).default("jobs"),
  { label: "Weight", help: "Whether each job counts once, or by its hours of a resource." },
);

export const along = (defaultValue: "time" | "job") =>
  parameter(z.enum(["time", "job"]).default(defaultValue), {
    label: "Along x",
    help: "Places jobs by their submission time, or by their number in submission order.",
  });

export const seriesParameter = (unset: string) =>
  parameter(z.string().optional(), {
    label: "Series",
    takes: "a series' name",
    help: `One of several series. If unset, ${unset}.`,
  });

export const stepParameter = (unset: string) =>
  parameter(z.number().positive().optional(), {
    label: "Step",
    unit: "duration",
    help: `The time between values. If unset, ${unset}.`,
  });

export const classes = parameter(z.string().default("user+executable"), {
  label: "Classes",
  takes: "a grouping",
  help: "For the predictors that model each class: its fields, the broadest first, joined by +. Fields that the log lacks are dropped.",
});

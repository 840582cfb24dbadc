import { parameter } from "../result/parameters";
import { z } from "../result/zod";
import { DEFAULT_TAU } from "../trace/metrics";

export const JOB_TRACE = { jobs: "A job trace" };

export const tau = parameter(z.number().positive().default(DEFAULT_TAU), {
  label: "Slowdown floor τ",
  unit: "duration",
  help: "In bounded slowdown, a shorter job counts as having run this long.",
});

export const by = parameter(z.string().default("user"), {
  label: "Group by",
  takes: "a grouping",
  help: "What makes the classes: a text field, a count such as processors, hour, timeOfDay or weekday, or several joined by +.",
});

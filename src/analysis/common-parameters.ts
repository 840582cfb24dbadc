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

export const only = parameter(
  z
    .string()
    .regex(/^\d+(, *\d+)*$/, "Join whole numbers by commas")
    .optional(),
  {
    label: "Only these runs",
    takes: "numbers from 0, joined by commas",
    help: "Makes just some of the runs. One that was cancelled names here those that it finished.",
    shown: "never",
  },
);

export const values = parameter(z.string().optional(), {
  label: "Values",
  takes: "values joined by commas, or a range such as 0.8..1.4",
  help: "A range has seven even steps. If unset, some that suit the parameter.",
});

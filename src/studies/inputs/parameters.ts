import { parameter } from "../../contracts/parameters";
import type { Unit } from "../../trace/columns";
import { z } from "../../trace/zod";

const MOST_JOBS = 100_000;
export const CARBON = /carbon|intensity|co2|co₂/i;

/** A study's parameter. Its help is shown as "Label: help". */
export const assumption = <Schema extends z.ZodType>(
  schema: Schema,
  label: string,
  help: string,
  more: {
    unit?: Unit;
    sweep?: string;
    unset?: string;
    takes?: string;
    names?: Record<string, string>;
  } = {},
) =>
  parameter(schema, {
    label,
    help: `${label}: ${help.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}`,
    ...more,
  });

/** A parameter whose value is one of the keys of `names`. */
export const choice = <Id extends string>(
  names: Record<Id, string>,
  defaultValue: NoInfer<Id>,
  label: string,
  help: string,
) =>
  assumption(z.enum(Object.keys(names) as Id[]).default(defaultValue as never), label, help, {
    names,
  });

export const count = (defaultValue: number, most: number) =>
  z.int().min(1).max(most).default(defaultValue);
export const amount = (defaultValue: number, most = 1e9) =>
  z.number().min(0).max(most).default(defaultValue);
export const positive = (defaultValue: number, most = 1e9) =>
  z.number().min(1e-6).max(most).default(defaultValue);
export const share = (defaultValue: number) => amount(defaultValue, 1);

/** Makes a parameter one that alters the data unless it is 0. Its default then serves only in a demonstration. */
export function alteration(schema: z.ZodDefault<z.ZodNumber>) {
  const [{ help, ...about } = {}, value] = [schema.meta(), schema.parse(undefined)];
  const unit = about.unit === "duration" ? " s" : "";
  const unset = value > 0 ? ` If unset, ${value}${unit} in a demonstration, and otherwise 0.` : "";
  return schema
    .unwrap()
    .optional()
    .meta({
      ...about,
      help: `${help} Above 0, the study is only a demonstration.${unset}`,
      inDemonstration: value,
    });
}

/** The stretch of the trace that a study takes. */
export const slice = (jobs: number, most = MOST_JOBS) => ({
  jobs: assumption(
    count(jobs, most),
    "Jobs",
    "How many jobs are taken, in submission order, from those that ran.",
  ),
  every: assumption(
    z.int().min(1).optional(),
    "Every nth job",
    "Takes every nth job. If unset, every job is taken, except in a Google trace: one job there can have thousands of consecutive tasks, so tasks are taken from the whole trace.",
    { sweep: "1, 2, 5, 10, 20" },
  ),
  position: assumption(
    share(0.5),
    "Place in the log",
    "Where the jobs are taken from: 0 is the start of the log, and 1 its end.",
    { sweep: "0, 0.25, 0.5, 0.75, 1" },
  ),
});

export const SLICING = Object.keys(slice(1));

export const load = (defaultValue: number, meaning: string) =>
  assumption(
    amount(defaultValue, 1000),
    "Offered load",
    `${meaning} The gaps between arrivals are scaled to give it; 0 keeps them as recorded.`,
    { sweep: [0.6, 0.8, 1, 1.2, 1.4].map((factor) => (factor * defaultValue).toFixed(2)).join() },
  );

export const length = (defaultValue: number) =>
  assumption(
    amount(defaultValue),
    "Mean run time",
    "Run times are scaled to this mean, after capping them at their 95th percentile; 0 keeps them as recorded.",
    { unit: "duration", sweep: "1min, 10min, 1h, 4h" },
  );

/** The fields that `sliceOf` reads. */
export const SLICE_FIELDS = [
  ...["id", "submit", "runtime", "processors", "requestedMemory", "memory"],
  ...["job", "cpuRequest", "memoryRequest", "plan_cpu", "plan_mem"],
];

export const usageSeries = (about: string) => ({
  name: "usage",
  about,
  suits: (labels: string[]) => !labels.some((label) => CARBON.test(label)),
});

/** An optional limit. It has no value to sweep around until it is given one. */
export const cap = (label: string, help: string, unset = "none") =>
  assumption(z.number().min(0).optional(), label, help, { unset });

export const prices = assumption(
  positive(1, 1000),
  "Prices",
  "Multiplies every price in the table.",
  { unit: "ratio" },
);

export const electricity = assumption(
  amount(0.15),
  "Price per kWh",
  "The price of 1 kWh, in the currency of the other prices.",
);

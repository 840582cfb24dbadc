import { UsageError } from "../trace/errors";
import { parseDuration } from "../trace/expression/parse";
import { didYouMean } from "../trace/nearest-name";
import type { Analysis, Parameters } from "./analysis";
import type { Unit } from "./figure";
import { formatDuration, shortened } from "./format";
import { z } from "./zod";

interface About {
  label: string;
  help: string;
  unit?: Unit;
  /** What it takes, in words, where its type does not say. */
  takes?: string;
  /** What a form calls each choice. */
  names?: Record<string, string>;
  /** What a form shows while it is unset, if not "auto". */
  unset?: string;
  /** What a form offers beside anything typed. */
  suggestions?: string[];
  /** The values that a study sweeps it over, if not some around its own. */
  sweep?: string;
  /** A form shows it when asked for more, or never. */
  shown?: "on request" | "never";
}

export interface Parameter extends About {
  name: string;
  type: "number" | "integer" | "string";
  enum?: string[];
  default?: string | number;
}

/** Attaches what forms, the command line and the manual say about a parameter. */
export function parameter<Schema extends z.ZodType>(schema: Schema, about: About): Schema {
  return schema.meta({ ...about });
}

/** A parameter that other forms show at once. */
export function onRequest<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ ...schema.meta(), shown: "on request" });
}

/** Making them takes a millisecond, and they are asked for at every move of a brush. */
const schemas = new WeakMap<Analysis, z.core.JSONSchema.BaseSchema>();

export function parametersOf(analysis: Analysis): Parameter[] {
  const schema = schemas.get(analysis) ?? z.toJSONSchema(analysis.parameters);
  schemas.set(analysis, schema);
  const { properties = {} } = schema;
  return Object.entries(properties).map(
    ([name, about]) => ({ name, ...(about as object) }) as Parameter,
  );
}

/** Checks parameters, which may be text as typed, and fills in the defaults. */
export function resolveParameters(analysis: Analysis, given: Parameters): Parameters {
  const declared = parametersOf(analysis);
  const typed = Object.entries(given).map(([name, value]) => {
    const about = declared.find((each) => each.name === name);
    if (about) return [name, typeof value === "string" ? fromText(value.trim(), about) : value];
    const names = declared.map((each) => each.name);
    const remedy = names.length > 0 ? `Its parameters are ${names.join(", ")}.` : "It takes none.";
    throw new UsageError(
      `${analysis.id} has no parameter ${name}. ${didYouMean(name, names)}${remedy}`,
    );
  });
  const { data, error } = analysis.parameters.safeParse(Object.fromEntries(typed));
  if (data) return data as Parameters;
  const [{ path, message }] = error.issues;
  const name = String(path[0]);
  throw new UsageError(`${name} cannot be ${shortened(String(given[name]))}. ${message}.`);
}

function fromText(text: string, { type, unit }: Parameter): string | number | undefined {
  if (text === "") return undefined;
  if (type === "string") return text;
  if (/\d\s*%$/.test(text)) return Number(text.slice(0, -1)) / 100;
  const seconds = unit === "duration" ? parseDuration(text) : NaN;
  return Number.isNaN(seconds) ? Number(text) : seconds;
}

/** The names of the durations that were given as numbers with no unit. */
export function bareDurations(analysis: Analysis, given: Parameters): string[] {
  return parametersOf(analysis)
    .filter(({ name, unit }) => unit === "duration" && Number(given[name]) > 0)
    .map(({ name }) => name);
}

/** As they would be typed. A stored duration is seconds for certain, and so gets its unit. */
export function withUnits(analysis: Analysis, stored: Parameters): Parameters {
  const bare = analysis.checkBare ? bareDurations(analysis, stored) : [];
  return { ...stored, ...Object.fromEntries(bare.map((name) => [name, `${stored[name]}s`])) };
}

/** A duration has its unit, and reads back as exactly the same. */
export function toText(value: string | number, { unit }: Parameter): string {
  if (unit !== "duration" || typeof value !== "number") return String(value);
  return parseDuration(formatDuration(value)) === value ? formatDuration(value) : `${value} s`;
}

/** In words, for help texts. */
export function acceptedValues({ type, unit, enum: choices, takes }: Parameter): string {
  if (takes || type === "string") return takes ?? choices?.join(", ") ?? "text";
  if (unit === "duration") return "seconds, or a duration such as 5min";
  return type === "integer" ? "a whole number" : "a number";
}

/** The defaults that go with a choice of the first parameter, such as a policy's own. */
export function usualParameters(analysis: Analysis, given: Parameters): Parameters {
  const [first] = Object.keys(analysis.parameters.shape);
  return (analysis.parameters.safeParse({ [first]: given[first] }).data as Parameters) ?? {};
}

/** As in "load = 1.2" and "tau = 10 s". With `changedOnly`, what is not in a run's label or a default. */
export function describeParameters(
  analysis: Analysis,
  given: Parameters,
  changedOnly = false,
): string[] {
  const declared = parametersOf(analysis).filter(({ name }) => given[name] !== undefined);
  const usual = usualParameters(analysis, given);
  const shown = changedOnly
    ? declared.slice(1).filter(({ name }) => name !== "name" && given[name] !== usual[name])
    : declared;
  return shown.map((each) => `${each.name} = ${toText(given[each.name] ?? "", each)}`);
}

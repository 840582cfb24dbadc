import type { Unit } from "../trace/columns";
import { didYouMean, UsageError } from "../trace/errors";
import { parseDuration } from "../trace/expression/parse";
import { formatDuration, shortened } from "../trace/format";
import { z } from "../trace/zod";
import type { Declaration, Parameters, Value, Variant } from "./analysis";

interface ParameterInfo {
  label: string;
  help: string;
  unit?: Unit;
  /** What it takes, in words, where its type does not say. */
  takes?: string;
  /** What a form calls each choice. */
  names?: Record<string, string>;
  /** What a form shows while it is unset, if not "auto". */
  unset?: string;
  /** It also takes the user's own methods of this kind. */
  own?: "policy" | "predictor";
  /** Values that a form suggests. Others can still be typed. */
  suggestions?: string[];
  /** The values that a study sweeps. By default, some around its current value. */
  sweep?: string;
  /** It alters a study's data unless it is 0. If unset, a demonstration takes this value, and a finding 0. */
  inDemonstration?: number;
  /**
   * Whether a form shows it only under its extra options, or never. By default it is always shown.
   */
  shown?: "on request" | "never";
  /** For a variant's own parameter: other variants reject it instead of ignoring it. */
  refusedElsewhere?: true;
}

export interface Parameter extends ParameterInfo {
  name: string;
  /** Any value can be typed as text. For a list, that is JSON. */
  type: "number" | "integer" | "string";
  takesList: boolean;
  /** The variants that take it, if not all do. */
  owners?: string[];
  enum?: string[];
  default?: string | number;
}

/** Attaches what forms, the command line and the manual say about a parameter. */
export function parameter<Schema extends z.ZodType>(schema: Schema, about: ParameterInfo): Schema {
  return schema.meta({ ...about });
}

/** A copy of a parameter that forms show only on request. */
export function onRequest<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ ...schema.meta(), shown: "on request" });
}

interface Signature {
  schema: z.ZodObject;
  parameters: Parameter[];
}

/** Cached, since describing a schema takes a millisecond and happens at every move of a brush. */
const signatures = new WeakMap<object, Signature>();

function signatureOf({ parameters: common }: Declaration, variant?: Variant): Signature {
  const known = signatures.get(variant ?? common);
  if (known) return known;
  const schema = variant ? common.extend(variant.parameters) : common;
  const parameters = Object.entries(z.toJSONSchema(schema).properties ?? {}).map(([name, each]) => {
    const { type = "array", ...about } = each as { type?: string };
    const takesList = type === "array";
    return {
      name,
      ...about,
      type: takesList || type === "object" ? "string" : type,
      takesList,
    } as Parameter;
  });
  signatures.set(variant ?? common, { schema, parameters });
  return { schema, parameters };
}

function variantOf(declaration: Declaration, given: Parameters): Variant | undefined {
  const { by, choices = {}, other } = declaration.variants ?? {};
  const chooser = signatureOf(declaration).parameters.find(({ name }) => name === by);
  const choice = chooser && (String(given[chooser.name] ?? "").trim() || String(chooser.default));
  return choice && Object.hasOwn(choices, choice) ? choices[choice] : other;
}

/** All of an analysis's parameters or, with some `given`, those of the variant that they choose. */
export function parametersOf(declaration: Declaration, given?: Parameters): Parameter[] {
  if (given) return signatureOf(declaration, variantOf(declaration, given)).parameters;
  const own = new Map<string, Parameter>();
  for (const [id, variant] of Object.entries(declaration.variants?.choices ?? {})) {
    for (const each of signatureOf(declaration, variant).parameters) {
      if (!Object.hasOwn(variant.parameters, each.name)) continue;
      const { owners = [], ...first } = own.get(each.name) ?? each;
      own.set(each.name, { ...first, owners: [...owners, id] });
    }
  }
  return [...signatureOf(declaration).parameters, ...own.values()];
}

/**
 * Checks parameters, which may be text as typed, and fills in the defaults. Those of another variant
 * are left out, so that one set of them can serve several policies.
 */
export function resolveParameters(declaration: Declaration, given: Parameters): Parameters {
  const variant = variantOf(declaration, given);
  const { schema, parameters } = signatureOf(declaration, variant);
  const typed = { ...variant?.defaults };
  const foreign: [Parameter, Value][] = [];
  for (const [name, raw] of Object.entries(given)) {
    const own = parameters.find((each) => each.name === name);
    const about = own ?? parameterCalled(declaration, name);
    const value = typeof raw === "string" ? fromText(raw.trim(), about) : raw;
    if (value === undefined) continue;
    if (own) typed[name] = value;
    else foreign.push([about, value]);
  }
  const { data, error } = schema.safeParse(typed);
  if (error) {
    const [{ path, message }] = error.issues;
    const name = String(path[0]);
    throw new UsageError(`${name} cannot be ${shortened(asText(given[name]))}. ${message}.`);
  }
  const [refused] = foreign.find(([{ refusedElsewhere }]) => refusedElsewhere) ?? [];
  if (refused) {
    const by = declaration.variants?.by ?? "";
    throw new UsageError(
      `The ${by} ${data[by]} does not use ${refused.name}. Leave it unset, or choose one of ${refused.owners?.join(", ")}.`,
    );
  }
  return data as Parameters;
}

function parameterCalled(declaration: Declaration, name: string): Parameter {
  const all = parametersOf(declaration);
  const found = all.find((each) => each.name === name);
  if (found) return found;
  const names = all.map((each) => each.name);
  const remedy = names.length > 0 ? `Its parameters are ${names.join(", ")}.` : "It takes none.";
  throw new UsageError(
    `${declaration.id} has no parameter ${name}. ${didYouMean(name, names)}${remedy}`,
  );
}

/** A sentence on each given parameter that belongs to another variant. */
export function ignoredParameters(declaration: Declaration, given: Parameters): string[] {
  const resolved = resolveParameters(declaration, given);
  const by = declaration.variants?.by ?? "";
  const own = parametersOf(declaration, given).map(({ name }) => name);
  return Object.keys(given)
    .filter((name) => !own.includes(name) && given[name] !== undefined)
    .map((name) => `The ${by} ${resolved[by]} does not use ${name}, so it is ignored.`);
}

const asText = (value?: Value) =>
  typeof value === "object" ? JSON.stringify(value) : String(value);

function fromText(text: string, { name, type, unit, takesList }: Parameter): Value | undefined {
  if (text === "") return undefined;
  if (takesList && text.startsWith("[")) {
    try {
      return JSON.parse(text);
    } catch {
      throw new UsageError(`${name} cannot be ${shortened(text)}. It is not valid JSON.`);
    }
  }
  if (type === "string") return text;
  if (/\d\s*%$/.test(text)) return Number(text.slice(0, -1)) / 100;
  const seconds = unit === "duration" ? parseDuration(text) : NaN;
  return Number.isNaN(seconds) ? Number(text) : seconds;
}

/** Equal for equal values, however deeply they are nested. */
export const isSameValue = (a?: Value, b?: Value) =>
  a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** The names of the durations that were given as numbers with no unit. */
export function bareDurations(declaration: Declaration, given: Parameters): string[] {
  return parametersOf(declaration)
    .filter(({ name, unit }) => unit === "duration" && Number(given[name]) > 0)
    .map(({ name }) => name);
}

/**
 * Adds "s" to stored durations, which are always seconds, so that `checkBare` does not question
 * them.
 */
export function withUnits(declaration: Declaration, stored: Parameters): Parameters {
  const bare = declaration.checkBare ? bareDurations(declaration, stored) : [];
  return { ...stored, ...Object.fromEntries(bare.map((name) => [name, `${stored[name]}s`])) };
}

/**
 * A value as it would be typed. A duration gets a unit, and parses back to exactly the same value.
 */
export function toText(value: Value, { unit }: Parameter): string {
  if (value instanceof Object && !Array.isArray(value)) return "as described";
  if (unit !== "duration" || typeof value !== "number") return asText(value);
  return parseDuration(formatDuration(value)) === value ? formatDuration(value) : `${value} s`;
}

/** Describes the accepted values, for help texts. */
export function acceptedValues({ type, unit, enum: choices, takes }: Parameter): string {
  if (takes || type === "string") return takes ?? choices?.join(", ") ?? "text";
  if (unit === "duration") return "seconds, or a duration such as 5min";
  return type === "integer" ? "a whole number" : "a number";
}

/** The defaults of the variant that some parameters choose. */
export function defaultParameters(declaration: Declaration, given: Parameters): Parameters {
  const variant = variantOf(declaration, given);
  const defaults = parametersOf(declaration, given).map((each) => [each.name, each.default]);
  const by = declaration.variants?.by;
  return {
    ...Object.fromEntries(defaults),
    ...variant?.defaults,
    ...(by && given[by] !== undefined && { [by]: given[by] }),
  };
}

/**
 * As in "load = 1.2" and "tau = 10 s". `changedOnly` omits defaults and what the run's label
 * already says.
 */
export function describeParameters(
  declaration: Declaration,
  given: Parameters,
  changedOnly = false,
): string[] {
  const declared = parametersOf(declaration, given).filter(
    ({ name }) => given[name] !== undefined && name !== "code" && name !== "clusters",
  );
  const defaults = defaultParameters(declaration, given);
  const shown = changedOnly
    ? declared
        .slice(1)
        .filter(
          ({ name }) =>
            name !== "name" && name !== "cluster" && !isSameValue(given[name], defaults[name]),
        )
    : declared;
  return shown.map((each) => `${each.name} = ${toText(given[each.name] ?? "", each)}`);
}

/**
 * For a methods paragraph. Where runs are compared, the method's sentence and the run's notes cover
 * the common defaults, so this lists only what was changed and the variant's own parameters.
 */
export function parametersForMethods(declaration: Declaration, given: Parameters): string[] {
  if (declaration.keeps !== "compared") return describeParameters(declaration, given);
  const own = Object.keys(variantOf(declaration, given)?.parameters ?? {});
  const changed = describeParameters(declaration, given, true);
  return describeParameters(declaration, given).filter(
    (setting) => changed.includes(setting) || own.some((name) => setting.startsWith(`${name} = `)),
  );
}

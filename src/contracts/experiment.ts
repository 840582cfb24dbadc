import { range } from "d3-array";
import { UsageError } from "../trace/errors";
import { formatNumber } from "../trace/format";
import type { Declaration, RunContext } from "./analysis";
import { type Parameter, resolveParameters } from "./parameters";

const MAX_RUNS = 1000;

export type OnProgress = (share: number) => void;

/** An experiment's finished runs, by number. */
export type Parts<T> = Record<number, T | undefined>;

/** The numbers of the runs to perform: all `count` of them, or those listed in `only`. */
export function wantedParts(count: number, only?: string): number[] {
  if (count > MAX_RUNS)
    throw new UsageError(
      `That makes ${formatNumber(count)} runs, and the limit is ${formatNumber(MAX_RUNS)}.`,
    );
  const wanted = only === undefined ? range(count) : [...new Set(only.split(",").map(Number))];
  if (wanted.every((part) => part < count)) return wanted;
  throw new UsageError(`only cannot be ${only}. The runs are numbered from 0 to ${count - 1}.`);
}

/** Performs the wanted runs, reusing any that the earlier model has. */
export function computeParts<T>(
  wanted: number[],
  { earlier, onProgress }: RunContext<Parts<T>>,
  make: (part: number, onProgress: OnProgress) => T,
): Parts<T> {
  const parts = wanted.map((part, i) => [
    part,
    earlier?.[part] ?? make(part, (share) => onProgress?.((i + share) / wanted.length)),
  ]);
  return Object.fromEntries(parts);
}

/** A finding that says how many runs are done, if some are missing. */
export function incompleteNote(parts: Parts<unknown>, count: number): string[] {
  const done = Object.keys(parts).length;
  return done < count
    ? [`These results are from ${formatNumber(done)} of the ${formatNumber(count)} runs.`]
    : [];
}

const STEPS_IN_A_RANGE = 7;

export const roundForParameter = ({ type }: Parameter, value: number) =>
  type === "integer" ? Math.round(value) : Number(value.toPrecision(6));

/**
 * Parses a list such as `1, 2..8` into distinct ascending values that are valid for the parameter.
 */
export function sweptValues(analysis: Declaration, parameter: Parameter, typed: string): number[] {
  const { name, owners } = parameter;
  const owner = owners && analysis.variants && { [analysis.variants.by]: owners[0] };
  const numberIn = (text: string) => {
    const value =
      text.trim() && resolveParameters(analysis, { ...owner, [name]: text.trim() })[name];
    if (typeof value === "number") return value;
    throw new UsageError(
      `values cannot be ${typed}. Join them by commas, or give a range such as 0.8..1.4.`,
    );
  };
  function valuesIn(text: string): number[] {
    const [from, to = from] = text.split(/\.\.(.*)/, 2).map(numberIn);
    return range(STEPS_IN_A_RANGE).map((step) =>
      from === to
        ? from
        : roundForParameter(parameter, from + ((to - from) * step) / (STEPS_IN_A_RANGE - 1)),
    );
  }
  return [...new Set(typed.split(",").flatMap(valuesIn))].sort((a, b) => a - b);
}

import { range } from "d3-array";
import type { Analysis } from "../../result/analysis";
import { type Parameter, resolveParameters } from "../../result/parameters";
import { UsageError } from "../../trace/errors";

const STEPS_IN_A_RANGE = 7;

export const roundedFor = ({ type }: Parameter, value: number) =>
  type === "integer" ? Math.round(value) : Number(value.toPrecision(6));

/** The values in a list such as `1, 2..8`: ascending, each once, and each one that the parameter takes. */
export function sweptValues(analysis: Analysis, parameter: Parameter, typed: string): number[] {
  const { name } = parameter;
  const numberIn = (text: string) => {
    const value = text.trim() && resolveParameters(analysis, { [name]: text.trim() })[name];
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
        : roundedFor(parameter, from + ((to - from) * step) / (STEPS_IN_A_RANGE - 1)),
    );
  }
  return [...new Set(typed.split(",").flatMap(valuesIn))].sort((a, b) => a - b);
}

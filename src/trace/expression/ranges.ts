import type { Clock } from "../../math/calendar";
import type { Unit } from "../columns";
import { readLiteral, writeLiteral } from "./literals";
import { chainOf, type Expression, parseExpression } from "./parse";

/** The values of a field from `from` up to, but not including, `to`. Either may be infinite. */
export interface Range {
  field: string;
  unit: Unit;
  from: number;
  to: number;
}

export function writeRange({ field, unit, from, to }: Range, clock: Clock): string {
  const bounds = [
    ...(from > -Infinity ? [`${field} >= ${writeLiteral(from, unit, clock)}`] : []),
    ...(to < Infinity ? [`${field} < ${writeLiteral(to, unit, clock)}`] : []),
  ];
  return bounds.join(" && ") || `known(${field})`;
}

export interface SimpleTest {
  field: string;
  operator: string;
  value: number | string;
}

/** The `field operator literal` tests that && joins; undefined if the expression is anything else. */
export function simpleTests(expression: Expression): SimpleTest[] | undefined {
  const parts = chainOf(expression, "&&");
  const tests = parts.flatMap((part) =>
    part.kind === "binary" &&
    part.left.kind === "field" &&
    part.right.kind === "literal" &&
    typeof part.right.value !== "boolean"
      ? [{ field: part.left.name, operator: part.operator, value: part.right.value }]
      : [],
  );
  return tests.length === parts.length ? tests : undefined;
}

/** The reverse of `writeRange`, to draw a brush again from its expression. */
export function readRange(
  text: string,
  field: string,
  unit: Unit,
  clock: Clock,
): Range | undefined {
  try {
    const tests = simpleTests(parseExpression(text)) ?? [];
    const bound = (operator: string) => {
      const value = tests.find((test) => test.field === field && test.operator === operator)?.value;
      return typeof value === "string" ? readLiteral(value, unit, clock) : value;
    };
    const [from, to] = [bound(">="), bound("<")];
    if (from === undefined && to === undefined) return undefined;
    return { field, unit, from: from ?? -Infinity, to: to ?? Infinity };
  } catch {
    return undefined; // A link may hold anything, and its chip shows the error.
  }
}

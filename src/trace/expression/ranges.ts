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

function literalIn(node: Expression): number | string | undefined {
  if (node.kind === "literal") return typeof node.value === "boolean" ? undefined : node.value;
  const negated = node.kind === "unary" && node.operator === "-" && literalIn(node.operand);
  return typeof negated === "number" ? -negated : undefined;
}

/** The `field operator literal` tests that && joins; undefined if the expression is anything else. */
export function simpleTests(expression: Expression): SimpleTest[] | undefined {
  const parts = chainOf(expression, "&&");
  const tests = parts.flatMap((part) => {
    if (part.kind !== "binary" || part.left.kind !== "field") return [];
    const value = literalIn(part.right);
    return value === undefined ? [] : [{ field: part.left.name, operator: part.operator, value }];
  });
  return tests.length === parts.length ? tests : undefined;
}

/**
 * The reverse of `writeRange`, to draw a brush again: the range that an expression leaves to each of
 * these fields. Undefined if it says anything besides, which moving the brush would lose.
 */
export function readRanges(
  text: string,
  fields: Pick<Range, "field" | "unit">[],
  clock: Clock,
): (Range | undefined)[] | undefined {
  try {
    const parts = chainOf(parseExpression(text), "&&").filter((part) => !isTestOfKnown(part));
    const ranges: (Range | undefined)[] = [];
    for (const part of parts) {
      const [test] = simpleTests(part) ?? [];
      const place = fields.findIndex(({ field }) => field === test?.field);
      if (place < 0 || !/^[<>]=?$/.test(test.operator)) return undefined;
      const { field, unit } = fields[place];
      const { operator, value } = test;
      const bound = typeof value === "string" ? readLiteral(value, unit, clock) : value;
      const range = ranges[place] ?? { field, unit, from: -Infinity, to: Infinity };
      if (operator.startsWith(">")) range.from = Math.max(range.from, bound);
      else range.to = Math.min(range.to, operator === "<" ? bound : justAbove(bound));
      ranges[place] = range;
    }
    return ranges;
  } catch {
    return undefined; // A link may hold anything, and its chip shows the error.
  }
}

const isTestOfKnown = (part: Expression) => part.kind === "call" && part.name === "known";
const justAbove = (value: number) => value + Math.max(Math.abs(value), 1) * Number.EPSILON;

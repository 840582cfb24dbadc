import jsep from "jsep";
import { DAY, HOUR, MINUTE, WEEK } from "../../math/calendar";
import { UsageError } from "../errors";
import { replaceDates } from "./dates";

export type Expression =
  | { kind: "literal"; value: number | string | boolean }
  | { kind: "field"; name: string }
  | { kind: "list"; items: Expression[] }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "call"; name: string; operands: Expression[] };

export const DURATION_UNITS = { w: WEEK, d: DAY, h: HOUR, min: MINUTE, s: 1 };
export const LONGEST_EXPRESSION = 10_000;

const DURATION = /^(\d+\.?\d*|\.\d+)\s*(min|[wdhs])(?!\w)/;
const COMPARISON_PRECEDENCE = 7;
const CURLY_QUOTE = /[“”„‘’]/;
const HINTS: [RegExp, string][] = [
  [CURLY_QUOTE, 'Use straight quotes, as in "completed".'],
  [/[^=!<>]=(?!=)/, "Write == to compare."],
  [/\b(and|or|not)\b/i, "Write &&, || and ! for and, or and not."],
  [
    /\d:\d|(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -]\d/i,
    "Write a date as 1997-03-01 or 1997-03-01 14:30, and a duration as 1.5h.",
  ],
  [/\d,\d/, "Write numbers with a decimal point and no commas."],
  [/\d\s*[a-z]/i, "The units of a duration are s, min, h, d and w."],
];

jsep.addBinaryOp("in", COMPARISON_PRECEDENCE);
jsep.addBinaryOp("contains", COMPARISON_PRECEDENCE);
jsep.hooks.add("gobble-token", function (found) {
  const match = DURATION.exec(this.expr.slice(this.index));
  if (!match) return;
  this.index += match[0].length;
  found.node = { type: "Literal", value: secondsOf(match), raw: match[0] };
});

function secondsOf([, amount, unit]: RegExpExecArray): number {
  // 1.1 × 3600 is a little over 3960 in floating point.
  const seconds = Number(amount) * DURATION_UNITS[unit as keyof typeof DURATION_UNITS];
  return Number(seconds.toPrecision(15));
}

/** Reads `90s` or `1.5 h` as seconds; NaN for anything else. */
export function parseDuration(text: string): number {
  const match = DURATION.exec(text);
  return match?.[0] === text ? secondsOf(match) : NaN;
}

export function parseExpression(text: string): Expression {
  if (text.trim() === "") throw new UsageError("The expression is empty.");
  if (text.length > LONGEST_EXPRESSION) {
    throw new UsageError(`An expression may have at most ${LONGEST_EXPRESSION} characters.`);
  }
  try {
    // With a time of day or two dots it can only be a date. Other forms depend on their context.
    const quoted = replaceDates(text.normalize().replace(/\u00a0/g, " "), (date) =>
      /[:.]/.test(date) ? `"${date}"` : date,
    );
    return simplify(jsep(quoted));
  } catch (error) {
    const code = text.replace(/"[^"]*"|'[^']*'/g, '""');
    const hint = HINTS.find(([pattern]) => pattern.test(code))?.[1] ?? "";
    throw new UsageError(
      `Cannot read the expression: ${causeOf(error as Error, text)}. ${hint}`.trim(),
    );
  }
}

/** Rewords a jsep error, which has a position in `index` and its own `description`. */
function causeOf(error: Error & { index?: number; description?: string }, text: string): string {
  const { index = 0, description } = error;
  if (error instanceof UsageError) return error.message;
  if (description === undefined) return "it has too many brackets inside each other";
  if (description.startsWith("Unclosed quote")) return "a quote is not closed";
  if (/^(Unclosed|Expected [)\]])/.test(description)) return "a bracket is not closed";
  if (index >= text.trimEnd().length) return "something is missing at its end";
  return `it goes wrong at character ${index + 1}`;
}

/** The 0-based position of a syntax error: a stray character, or the end of the first expression. */
export function errorPosition(text: string): number {
  try {
    const reader = new (jsep as unknown as { Jsep: new (text: string) => jsep.HookScope }).Jsep(
      text,
    );
    reader.gobbleExpression();
    return reader.index < text.trimEnd().length ? reader.index : 0;
  } catch (error) {
    return (error as { index?: number }).index ?? 0;
  }
}

function simplify(tree: jsep.Expression | null): Expression {
  const node = tree as jsep.CoreExpression | null;
  switch (node?.type) {
    case "Literal":
      if (typeof node.value === "object")
        throw new UsageError("use known(field) to test for a value");
      return { kind: "literal", value: node.value };
    case "Identifier":
    case "MemberExpression":
      return { kind: "field", name: nameOf(node) };
    case "ArrayExpression":
      return { kind: "list", items: node.elements.map(simplify) };
    case "SequenceExpression":
      return { kind: "list", items: node.expressions.map(simplify) };
    case "UnaryExpression":
      return { kind: "unary", operator: node.operator, operand: simplify(node.argument) };
    case "BinaryExpression": {
      const { operator, left, right } = node;
      return { kind: "binary", operator, left: simplify(left), right: simplify(right) };
    }
    case "CallExpression":
      return { kind: "call", name: nameOf(node.callee), operands: node.arguments.map(simplify) };
    default:
      throw new UsageError("an operator or a value is missing between its parts");
  }
}

function nameOf(tree: jsep.Expression): string {
  const node = tree as jsep.CoreExpression;
  if (node.type === "Identifier" && !CURLY_QUOTE.test(node.name)) return node.name;
  if (node.type !== "MemberExpression" || node.computed) throw new UsageError("a name is missing");
  return `${nameOf(node.object)}.${nameOf(node.property)}`;
}

/** The operands of a chain of one operator, such as `a && b && c`. */
export function chainOf(expression: Expression, operator: string): Expression[] {
  if (expression.kind !== "binary" || expression.operator !== operator) return [expression];
  return [...chainOf(expression.left, operator), ...chainOf(expression.right, operator)];
}

const partsOf = (node: Expression): Expression[] =>
  node.kind === "binary"
    ? [node.left, node.right]
    : node.kind === "unary"
      ? [node.operand]
      : node.kind === "call"
        ? node.operands
        : [];

export const fieldsIn = (node: Expression): string[] =>
  node.kind === "field" ? [node.name] : partsOf(node).flatMap(fieldsIn);

/** Text in quotes, or a name that is not part of a number and is not being called. */
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w.])[a-z_][\w.]*(?![\w.]|\s*\()/gi;

/** Replaces names outside quotes, and leaves the rest as it was typed. */
export function renameFields(text: string, rename: (name: string) => string): string {
  return text.replace(TOKEN, (token) => (/^["']/.test(token) ? token : rename(token)));
}

export function namesIn(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => !/^["']/.test(token));
}

/** Whether the expression reads a column of the run with this label, as `label.column`. */
export function usesRun(text: string, label: string): boolean {
  return namesIn(text).some((name) => name.startsWith(`${label}.`));
}

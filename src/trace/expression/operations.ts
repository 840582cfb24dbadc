import type { Mask } from "../../math/mask";
import { BLOCK, type Numbers } from "../../math/numbers";
import type { Unit } from "../columns";
import type { Jobs } from "../jobs";
import type { Expression } from "./parse";

// An operand is one number for each job, or a single one that stands for them all.

type Formula = (a: number, b: number) => number;

export const ARITHMETIC = new Map<string, Formula>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => a % b],
  ["**", (a, b) => (Number.isNaN(a) ? NaN : a ** b)],
]);

export const UNARY_FUNCTIONS = new Map<string, (value: number) => number>(
  (["abs", "ceil", "floor", "round", "sqrt", "exp", "log", "log2", "log10"] as const).map(
    (name) => [name, Math[name]],
  ),
);

export const VARIADIC_FUNCTIONS = new Map<string, Formula>([
  ["min", Math.min],
  ["max", Math.max],
]);

export const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];

export function calculate(formula: Formula, a: Numbers, b: Numbers): Float64Array {
  const values = new Float64Array(b.length === 1 ? a.length : b.length);
  const [stepA, stepB] = [Number(a.length !== 1), Number(b.length !== 1)];
  for (let i = 0; i < values.length; i++) values[i] = formula(a[i * stepA], b[i * stepB]);
  return values;
}

/** False where either side is unknown. */
export function compare(operator: string, a: Numbers, b: Numbers, count: number): Mask {
  if (operator === ">") return compare("<", b, a, count);
  if (operator === ">=") return compare("<=", b, a, count);
  const mask = new Uint8Array(count);
  const [left, right] = [a, b].map((side) =>
    new Float64Array(Math.min(BLOCK, count)).fill(side[0]),
  );
  for (let from = 0; from < count; from += BLOCK) {
    if (a.length === count) left.set(a.subarray(from, from + BLOCK));
    if (b.length === count) right.set(b.subarray(from, from + BLOCK));
    compareBlocks(operator, left, right, mask.subarray(from, from + BLOCK));
  }
  return mask;
}

/** Each operator has its own loop, and each loop sees one kind of array. */
function compareBlocks(operator: string, a: Float64Array, b: Float64Array, mask: Mask): void {
  const { length } = mask;
  if (operator === "<") for (let i = 0; i < length; i++) mask[i] = +(a[i] < b[i]);
  else if (operator === "<=") for (let i = 0; i < length; i++) mask[i] = +(a[i] <= b[i]);
  else if (operator === "==") for (let i = 0; i < length; i++) mask[i] = +(a[i] === b[i]);
  else for (let i = 0; i < length; i++) mask[i] = +(a[i] < b[i] || a[i] > b[i]);
}

export const UNIT_PRESERVING_FUNCTIONS = ["abs", "ceil", "floor", "round", "min", "max"];
const MEASURES: Unit[] = ["time", "duration", "mebibytes"];

/** The unit in which to show an expression's value. Undefined for a constant, which takes any. */
export function unitOfResult(node: Expression, jobs: Jobs): Unit | undefined {
  const of = (part: Expression) => unitOfResult(part, jobs);
  switch (node.kind) {
    case "field":
      return MEASURES.includes(jobs.unit(node.name)) ? jobs.unit(node.name) : "number";
    case "literal":
      return typeof node.value === "string" ? "time" : undefined;
    case "unary":
      return of(node.operand);
    case "call":
      return UNIT_PRESERVING_FUNCTIONS.includes(node.name)
        ? node.operands.map(of).find(Boolean)
        : "number";
    case "binary":
      return combined(node.operator, of(node.left), of(node.right));
    default:
      return undefined;
  }
}

function combined(operator: string, left?: Unit, right?: Unit): Unit | undefined {
  if (left === "time" || right === "time") {
    if (operator === "-" && left === right) return "duration";
    return operator === "+" || operator === "-" ? "time" : "number";
  }
  if (operator === "+" || operator === "-") return left ?? right;
  // A constant may be there to change the unit, as in runtime / 1h.
  const scales = operator === "*" || (operator === "/" && right === "number");
  const measures = [left, right].filter((unit) => unit !== "number");
  return scales && measures.length === 1 && measures[0] ? measures[0] : "number";
}

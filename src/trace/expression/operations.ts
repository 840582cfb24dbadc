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

/** Visits two operands a block at a time, as 64-bit floats, so that each loop sees one kind of array. */
function inBlocks(
  sides: [Numbers, Numbers],
  count: number,
  visit: (a: Float64Array, b: Float64Array, from: number, to: number) => void,
): void {
  const [a, b] = sides.map((side) => new Float64Array(Math.min(BLOCK, count)).fill(side[0]));
  for (let from = 0; from < count; from += BLOCK) {
    const to = Math.min(count, from + BLOCK);
    if (sides[0].length === count) a.set(sides[0].subarray(from, to));
    if (sides[1].length === count) b.set(sides[1].subarray(from, to));
    visit(a, b, from, to);
  }
}

/** Infinity, as from a division by zero, is no more known than 0 / 0 is. */
export function calculate(formula: Formula, a: Numbers, b: Numbers): Float64Array {
  const values = new Float64Array(b.length === 1 ? a.length : b.length);
  inBlocks([a, b], values.length, (left, right, from, to) =>
    calculateBlocks(formula, left, right, values.subarray(from, to)),
  );
  return values;
}

const [add, subtract, multiply, divide] = [..."+-*/"].map((operator) => ARITHMETIC.get(operator));

/** The common formulas have loops of their own, since a call for each job would cost more than they do. */
function calculateBlocks(formula: Formula, a: Float64Array, b: Float64Array, values: Float64Array) {
  const { length } = values;
  if (formula === add) for (let i = 0; i < length; i++) values[i] = a[i] + b[i];
  else if (formula === subtract) for (let i = 0; i < length; i++) values[i] = a[i] - b[i];
  else if (formula === multiply) for (let i = 0; i < length; i++) values[i] = a[i] * b[i];
  else if (formula === divide) for (let i = 0; i < length; i++) values[i] = a[i] / b[i];
  else for (let i = 0; i < length; i++) values[i] = formula(a[i], b[i]);
  for (let i = 0; i < length; i++) if (Math.abs(values[i]) === Infinity) values[i] = NaN;
}

/** False where either side is unknown. */
export function compare(operator: string, a: Numbers, b: Numbers, count: number): Mask {
  if (operator === ">") return compare("<", b, a, count);
  if (operator === ">=") return compare("<=", b, a, count);
  const mask = new Uint8Array(count);
  inBlocks([a, b], count, (left, right, from, to) =>
    compareBlocks(operator, left, right, mask.subarray(from, to)),
  );
  return mask;
}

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

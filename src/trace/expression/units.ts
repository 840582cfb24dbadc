import type { Unit } from "../columns";
import type { Jobs } from "../jobs";
import type { Expression } from "./parse";

export const KEEP_THEIR_UNIT = ["abs", "ceil", "floor", "round", "min", "max"];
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
      return KEEP_THEIR_UNIT.includes(node.name) ? node.operands.map(of).find(Boolean) : "number";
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

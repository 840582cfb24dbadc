import type { Clock } from "../../math/calendar";
import { readLiteral } from "./literals";
import { type Expression, parseExpression } from "./parse";

const COMPARES = /^([<>]=?|[=!]=|in)$/;

/** The fixed moments that a valid expression names: its dates, and the numbers that it compares times with. */
export function momentsIn(
  text: string,
  isTime: (field: string) => boolean,
  clock: Clock,
): number[] {
  const holdsTime = (node: Expression): boolean => {
    if (node.kind === "field") return isTime(node.name);
    if (node.kind === "call") return node.operands.some(holdsTime);
    // The difference of two times is a duration.
    return node.kind === "binary" && holdsTime(node.left) !== holdsTime(node.right);
  };
  const within = (node: Expression, isBesideTime: boolean): number[] => {
    switch (node.kind) {
      case "literal":
        if (!isBesideTime || typeof node.value === "boolean") return [];
        return [
          typeof node.value === "number" ? node.value : readLiteral(node.value, "time", clock),
        ];
      case "field":
        return [];
      case "list":
        return node.items.flatMap((item) => within(item, isBesideTime));
      case "unary":
        return within(node.operand, false);
      case "call":
        return node.operands.flatMap((operand) =>
          within(operand, isQuoted(operand) && holdsTime(node)),
        );
      case "binary": {
        const { operator, left, right } = node;
        // The only text that can be calculated with is a date.
        const isMoment = (side: Expression, other: Expression) =>
          COMPARES.test(operator) ? holdsTime(other) : /^[+-]$/.test(operator) && isQuoted(side);
        return [...within(left, isMoment(left, right)), ...within(right, isMoment(right, left))];
      }
    }
  };
  return within(parseExpression(text), false);
}

const isQuoted = (node: Expression) => node.kind === "literal" && typeof node.value === "string";

import type { Clock } from "../../math/calendar";
import { readLiteral } from "./literals";
import type { Expression } from "./parse";
import { holdsTime, type IsTime, parseWithDates } from "./unquoted";

const COMPARES = /^([<>]=?|[=!]=|in)$/;

/** The fixed moments that a valid expression names: its dates, and the numbers that it compares times with. */
export function momentsIn(text: string, isTime: IsTime, clock: Clock): number[] {
  const isOfTime = (node: Expression) => holdsTime(node, isTime);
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
          within(operand, isQuoted(operand) && isOfTime(node)),
        );
      case "binary": {
        const { operator, left, right } = node;
        // The only text that can be calculated with is a date.
        const isMoment = (side: Expression, other: Expression) =>
          COMPARES.test(operator) ? isOfTime(other) : /^[+-]$/.test(operator) && isQuoted(side);
        return [...within(left, isMoment(left, right)), ...within(right, isMoment(right, left))];
      }
    }
  };
  return within(parseWithDates(text, isTime, clock), false);
}

const isQuoted = (node: Expression) => node.kind === "literal" && typeof node.value === "string";

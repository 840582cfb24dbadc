import { UsageError } from "../errors";
import type { Jobs } from "../jobs";
import { looksLikeYear } from "./dates";
import { firstNonNumber, timesOf } from "./evaluate";
import { readLiteral } from "./literals";
import { ARITHMETIC } from "./operations";
import { type Expression, parseExpression, renameFields } from "./parse";
import { replaceMoments } from "./unquoted";

/**
 * Rewrites a stored expression that would now be refused, without changing its result: `submit >=
 * 2000` gets a unit, and `name * 2` becomes `number(name) * 2`.
 */
export function upgraded(text: string, jobs: Jobs): string {
  const { clock } = jobs;
  const spelt = replaceMoments(text, timesOf(jobs), (date) => {
    if (looksLikeYear(date)) return clock.origin === null ? date : `${date}s`;
    try {
      readLiteral(date, "time", clock);
      return date;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return date.replace(/[-/]/g, " $& ");
    }
  });
  const uses = usesIn(parseExpression(spelt), false);
  return renameFields(spelt, (name) => {
    if (name !== uses[0]?.name || !uses.shift()?.asNumber) return name;
    const column = jobs.find(name);
    return column?.kind === "text" && firstNonNumber(column.texts) ? `number(${name})` : name;
  });
}

/** The fields in the order in which they are written. */
function usesIn(node: Expression, asNumber: boolean): { name: string; asNumber: boolean }[] {
  switch (node.kind) {
    case "literal":
      return [];
    case "field":
      return [{ name: node.name, asNumber }];
    case "list":
      return node.items.flatMap((item) => usesIn(item, false));
    case "unary":
      return usesIn(node.operand, asNumber || node.operator === "-");
    case "call":
      return node.operands.flatMap((each) =>
        usesIn(each, !["known", "number"].includes(node.name)),
      );
    case "binary": {
      const calculates = ARITHMETIC.has(node.operator) || /^[<>]/.test(node.operator);
      return [node.left, node.right].flatMap((side) => usesIn(side, calculates));
    }
  }
}

import type { Clock } from "../../math/calendar";
import { UsageError } from "../errors";
import { looksLikeDay, looksLikeYear, replaceDates } from "./dates";
import { COMPARISONS, UNIT_PRESERVING_FUNCTIONS } from "./operations";
import { type Expression, namesIn, parseExpression } from "./parse";

// 1997-03-01 is a date beside a time, and a subtraction anywhere else.

export type IsTime = (field: string) => boolean;

/** While the expression is analysed, a possible date becomes the string MARK, index, MARK, date. */
const MARK = "\0";

/** Whether a value is a time. With `scaled`, also whether it is worked out from one, as `floor(submit / 1d)` is. */
export function holdsTime(node: Expression, isTime: IsTime, scaled = false): boolean {
  const holds = (part: Expression) => holdsTime(part, isTime, scaled);
  if (node.kind === "field") return isTime(node.name);
  if (node.kind === "call")
    return UNIT_PRESERVING_FUNCTIONS.includes(node.name) && node.operands.some(holds);
  if (node.kind !== "binary") return false;
  const { operator, left, right } = node;
  // The difference of two times is a duration.
  if (operator === "-") return holds(left) && !holds(right) && !isDate(right);
  return (operator === "+" || (scaled && /^[*/]$/.test(operator))) && holds(left) !== holds(right);
}

const isText = (node: Expression) => node.kind === "literal" && typeof node.value === "string";
const markIn = (node: Expression) =>
  node.kind === "literal" && String(node.value).startsWith(MARK)
    ? String(node.value).split(MARK).slice(1)
    : undefined;
const isDate = (node: Expression) => isText(node) && !looksLikeYear(markIn(node)?.[1] ?? "");

/** Replaces the unquoted dates that stand where a time belongs, and the years that a time is compared with. */
export function replaceMoments(text: string, isTime: IsTime, replace: (date: string) => string) {
  const marked = replaceDates(text, (date, index) => `"${MARK}${index}${MARK}${date}"`);
  if (marked === text) return text;
  const found = new Set<number>();
  const near = (node: Expression) => holdsTime(node, isTime, true);

  function visit(node: Expression, wantsTime: boolean, comparedWith?: Expression): void {
    const [index, date] = markIn(node) ?? [];
    if (date !== undefined) {
      const isMoment = looksLikeYear(date)
        ? comparedWith && holdsTime(comparedWith, isTime)
        : wantsTime;
      if (isMoment) found.add(Number(index));
    } else if (node.kind === "list") {
      for (const item of node.items) visit(item, wantsTime, comparedWith);
    } else if (node.kind === "unary") {
      visit(node.operand, false);
    } else if (node.kind === "call") {
      const isOfTimes = UNIT_PRESERVING_FUNCTIONS.includes(node.name) && (wantsTime || near(node));
      for (const operand of node.operands) visit(operand, isOfTimes);
    } else if (node.kind === "binary") {
      const { operator, left, right } = node;
      if (operator === "in" || COMPARISONS.includes(operator)) {
        visit(left, near(right), right);
        visit(right, near(left), left);
      } else if (operator === "-") {
        visit(left, wantsTime || near(right));
        visit(right, near(left));
      } else {
        visit(left, operator === "+" && wantsTime && !near(right));
        visit(right, operator === "+" && wantsTime && !near(left));
      }
    }
  }

  // Parse the original first, so that a syntax error refers to what was typed.
  parseExpression(text);
  // A day with no field beside it defines a column, such as a cut-off.
  const isCutOff = namesIn(text).length === 0 && looksLikeDay(text.trim().split(/\s/)[0]);
  visit(parseExpression(marked), isCutOff);
  return replaceDates(text, (date, index) => (found.has(index) ? replace(date) : date));
}

/** Reads an expression about a dataset that has these times. */
export function parseWithDates(text: string, isTime: IsTime, { origin }: Clock): Expression {
  return parseExpression(
    replaceMoments(text, isTime, (date) => {
      if (!looksLikeYear(date)) return `"${date}"`;
      if (origin === null) return date;
      const meant = `${date.slice(0, 4)}-${date.slice(4, 6) || "01"}-${date.slice(6) || "01"}`;
      throw new UsageError(
        `A time is compared with the bare number ${date}. Write ${meant} for the start of that ${date.length > 4 ? "day" : "year"}, or ${date}s for seconds on the log's clock.`,
      );
    }),
  );
}

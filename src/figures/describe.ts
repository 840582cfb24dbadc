import type { Clock } from "../math/calendar";
import type { Clause } from "../query/selection";
import { picksOf } from "../trace/expression/compose";
import { readLiteral } from "../trace/expression/literals";
import { parseExpression } from "../trace/expression/parse";
import { type SimpleTest, simpleTests } from "../trace/expression/ranges";
import { formatRange, formatValue, inSentence, shortened, withShortWords } from "../trace/format";
import type { TraceInfo } from "../trace/trace";
import type { TableColumn } from "./table";

/** A rule is often named by its expression, which needs more room than a name. */
const LONGEST_RULE = 120;

/**
 * Puts an expression from a brush or click into words, such as "run time ≥ 1 min". Any other
 * expression is returned unchanged.
 */
export function describeExpression(text: string, fields: TableColumn[], clock: Clock): string {
  try {
    const picks = picksOf(text).map((pick) => describePick(pick, fields, clock));
    return picks.includes(undefined) ? text : picks.join(" or ");
  } catch {
    return text;
  }
}

function describePick(text: string, fields: TableColumn[], clock: Clock): string | undefined {
  const tests = simpleTests(parseExpression(text));
  if (!tests) return undefined;
  const phrases = [...new Set(tests.map(({ field }) => field))].map((name) => {
    const field = fields.find(({ key }) => key === name);
    const values =
      field &&
      describeValues(
        tests.filter((test) => test.field === name),
        field,
        clock,
      );
    return values && `${inSentence(shortened(field.label))} ${values}`;
  });
  return phrases.includes(undefined) ? undefined : phrases.join(", ");
}

function describeValues(tests: SimpleTest[], { unit }: TableColumn, clock: Clock) {
  const operators = tests.map(({ operator }) => operator).join(" ");
  if (unit === "text") return operators === "==" ? shortened(String(tests[0].value)) : undefined;
  const [first, second] = tests.map(({ value }) =>
    typeof value === "string" ? readLiteral(value, unit, clock) : value,
  );
  if (operators === "==") return formatValue(first, unit, clock);
  if (operators === ">=") return formatRange(first, Infinity, unit, clock);
  if (operators === ">") return `> ${formatValue(first, unit, clock)}`;
  if (operators === ">= <=")
    return [first, second].map((end) => formatValue(end, unit, clock)).join(" to ");
  if (operators === "<") return formatRange(-Infinity, first, unit, clock);
  return operators === ">= <" ? formatRange(first, second, unit, clock) : undefined;
}

export function describeRules(rules: { name: string }[]): string {
  return rules
    .map(({ name }) => inSentence(shortened(withShortWords(name), LONGEST_RULE)))
    .join("; ");
}

interface Scope {
  info: TraceInfo;
  fields: TableColumn[];
  clock: Clock;
}

/** The sentences of a caption that say which jobs it is about. `count` follows the selection. */
export function describeScope(
  { info, fields, clock }: Scope,
  rules: string,
  selection: Clause[],
  count = "",
): string {
  const from = `From ${info.synthetic ? "the synthetic trace " : ""}${shortened(info.name)}${rules && ` (${rules})`}.`;
  const words = selection.map(({ expression }) => describeExpression(expression, fields, clock));
  return words.length > 0 ? `${from} Selected: ${words.join(", ")}${count}.` : from;
}

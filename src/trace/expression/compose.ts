import { quote } from "./literals";

const OR = " || ";
const QUOTED_OR_SEPARATOR = /"(?:\\.|[^"\\])*"| \|\| /g;

export function equals(field: string, value: string | number): string {
  return `${field} == ${typeof value === "string" ? quote(value) : value}`;
}

export function allOf(expressions: string[]): string {
  const guard = (text: string) =>
    expressions.length > 1 && text.includes("||") ? `(${text})` : text;
  return expressions.map(guard).join(" && ");
}

export function anyOf(picks: string[]): string {
  return picks.join(OR);
}

export function not(expression: string): string {
  return `!(${expression})`;
}

/** The picks that `togglePick` joined. */
export function picksOf(expression: string | undefined): string[] {
  if (!expression) return [];
  return expression
    .replace(QUOTED_OR_SEPARATOR, (token) => (token === OR ? "\0" : token))
    .split("\0");
}

/** The selection after a click: `pick` alone or, with `adding`, added. A second click removes it. */
export function togglePick(current: string | undefined, pick: string, adding: boolean): string {
  const picks = picksOf(current);
  if (!adding) return current === pick ? "" : pick;
  return anyOf(picks.includes(pick) ? picks.filter((each) => each !== pick) : [...picks, pick]);
}

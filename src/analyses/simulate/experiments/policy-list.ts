import type { Parameters } from "../../../contracts/analysis";
import { UsageError } from "../../../trace/errors";
import { methodsOf } from "../parameters";
import { type PolicyList, policyList } from "./parameters";

const SETTING = /^(\w+)\s*=(?!=)(.*)$/s;

/** Reads `fcfs; easy, order=shortest`. */
export function entriesOf(list: PolicyList): Parameters[] {
  if (typeof list !== "string")
    return list.map((entry) =>
      typeof entry === "string" ? { policy: entry } : { policy: "easy", ...entry },
    );
  const entries: Parameters[] = [];
  for (const piece of piecesOf(list)) {
    const [, name, value] = SETTING.exec(piece) ?? [];
    if (!name) entries.push({ policy: piece });
    else if (entries.length > 0) entries[entries.length - 1][name] = value.trim();
    else throw new UsageError(`policies must start with a policy, as in easy, ${piece}.`);
  }
  return entries;
}

/** Cuts at the commas and semicolons that are outside quotes and brackets. */
function piecesOf(text: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|./gs)) {
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    if (token === ";" || (token === "," && depth <= 0)) pieces.push("");
    else pieces[pieces.length - 1] += token;
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

/** The policies of an experiment's parameters, as typed. What is wrong with a list is said when they are checked. */
export function entriesIn({ policies = "" }: Parameters): Parameters[] {
  const isJson = typeof policies === "string" && policies.trim().startsWith("[");
  return entriesOf(policyList.safeParse(isJson ? parsed(policies) : policies).data ?? []);
}

export const methodsInList = (given: Parameters) => entriesIn(given).flatMap(methodsOf);

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return [];
  }
}

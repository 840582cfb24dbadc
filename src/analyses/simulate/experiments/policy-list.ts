import type { Parameters } from "../../../contracts/analysis";
import { UsageError } from "../../../trace/errors";
import type { Jobs } from "../../../trace/jobs";
import { mayUseNodes, withMachine } from "../machine-choice";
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

/**
 * An experiment's machine and policies for this log. `onPools` and `onNodes` are its default policies;
 * without the second, it runs on nodes only if the first can.
 */
export function withPolicies(
  jobs: Jobs,
  given: Parameters,
  onPools: string,
  onNodes = onPools,
): Parameters {
  const typed = typeof given.policies === "string" ? given.policies.trim() : given.policies;
  const isDefault = !typed && mayUseNodes(jobs, given);
  const list = typed || (isDefault ? onNodes : onPools);
  const suited = isDefault && onNodes !== onPools ? { ...given, policies: onNodes } : given;
  // What is wrong with a list is said when the parameters are checked.
  const { data = [] } = policyList.safeParse(
    typeof list === "string" && list.startsWith("[") ? parsed(list) : list,
  );
  return withMachine(jobs, suited, entriesOf(data));
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return [];
  }
}

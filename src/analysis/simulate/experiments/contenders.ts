import type { Parameters } from "../../../result/analysis";
import { freeColour } from "../../../result/colours";
import { CATEGORY_COLOURS } from "../../../result/figure";
import { resolveParameters } from "../../../result/parameters";
import { UsageError } from "../../../trace/errors";
import { simulate } from "../declaration";
import { asksForDeadlines, runName, type SimulateParameters, WORKLOAD } from "../parameters";
import { colourOf } from "../policies/presets";

/** A policy with its settings, as one of several. */
export interface Contender {
  name: string;
  colour: number;
  /** Its parameters, with these changes. */
  with(changes?: Parameters): SimulateParameters;
}

const SETTING = /^(\w+)\s*=(?!=)(.*)$/s;

/** Reads `fcfs; easy, order=shortest`. Each gets the workload's parameters from `shared`. */
export function contendersIn(text: string, shared: Parameters): Contender[] {
  const entries: Parameters[] = [];
  for (const piece of piecesOf(text)) {
    const [, name, value] = SETTING.exec(piece) ?? [];
    if (!name) entries.push({ policy: piece });
    else if (entries.length > 0) entries[entries.length - 1][name] = value.trim();
    else throw new UsageError(`policies must start with a policy, as in easy, ${piece}.`);
  }
  if (entries.length === 0 || entries.length > CATEGORY_COLOURS)
    throw new UsageError(`policies must hold from 1 to ${CATEGORY_COLOURS} policies.`);
  const names = entries.map(({ policy, name, ...rest }) =>
    runName(
      String(
        name ?? [policy, ...Object.entries(rest).map((setting) => setting.join("="))].join(", "),
      ),
    ),
  );
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice)
    throw new UsageError(`policies holds ${twice} twice. Remove one, or give it another name.`);
  const workload = Object.fromEntries(Object.keys(WORKLOAD).map((name) => [name, shared[name]]));
  const colours: number[] = [];
  return entries.map((entry, i) => {
    const resolved = (changes?: Parameters) =>
      resolveParameters(simulate, { ...workload, ...entry, ...changes }) as SimulateParameters;
    colours.push(freeColour(colours, colourOf(resolved().policy)));
    return { name: names[i], colour: colours[i], with: resolved };
  });
}

export const anyUsesDeadlines = (contenders: Contender[]) =>
  contenders.some((each) => asksForDeadlines(each.with()));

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

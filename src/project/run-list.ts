import type { Analysis, Parameters } from "../contracts/analysis";
import { isSameValue } from "../contracts/parameters";
import { freeColour } from "../figures/figure";
import { usesRun } from "../trace/expression/parse";

// How a trace's runs stand to one another, whether they are recipes or have results.

interface Listed {
  label: string;
  colour: number;
  parameters: Parameters;
}

export function sameParameters(a: Parameters, b: Parameters, except: string[] = []): boolean {
  return Object.keys({ ...a, ...b }).every(
    (name) => except.includes(name) || isSameValue(a[name], b[name]),
  );
}

export function runsUsedBy<Run extends { label: string }>(
  runs: readonly Run[],
  users: { expression: string }[],
): Run[] {
  return runs.filter(({ label }) => users.some(({ expression }) => usesRun(expression, label)));
}

/** Of an analysis's runs, those that its view shows, in order. One hides an earlier one of its colour. */
export function shownAmong<Run extends Listed>(runs: Run[], { keeps }: Analysis): Run[] {
  if (keeps === "latest") return runs.slice(-1);
  return [...new Map(runs.map((run) => [run.colour, run])).values()].sort(
    (a, b) => a.colour - b.colour,
  );
}

/**
 * A new run takes the label and colour of one that it supersedes. If a rule or a column uses that
 * one, it is `pinned`: it stays, out of sight, and gives up only its colour.
 */
export function placeRun(
  analysis: Analysis,
  parameters: Parameters,
  runs: (Listed & { analysis: string; pinned: boolean })[],
): { label: string; colour: number; replaced: string[] } {
  const own = runs.filter((run) => run.analysis === analysis.id);
  const superseded = own.filter(
    (run) => analysis.keeps === "latest" || sameParameters(run.parameters, parameters),
  );
  const replaced = superseded.filter(({ pinned }) => !pinned).map(({ label }) => label);
  const colours = own.map(({ colour }) => colour);
  return {
    label: replaced[0] ?? freeLabel(analysis.label?.(parameters) ?? analysis.id, runs),
    colour: superseded.at(-1)?.colour ?? freeColour(colours, analysis.colour?.(parameters)),
    replaced,
  };
}

/** A label must be a name in the expression language: `last-two` becomes `lastTwo`. */
function freeLabel(wanted: string, runs: Listed[]): string {
  const stem = wanted.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase());
  let label = stem;
  for (let n = 2; runs.some((run) => run.label === label); n++) label = `${stem}${n}`;
  return label;
}

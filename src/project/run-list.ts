import type { Analysis, Parameters } from "../contracts/analysis";
import { isSameValue } from "../contracts/parameters";
import { freeColour } from "../figures/figure";
import { usesRun } from "../trace/expression/parse";

// Labels, colours and replacement of a trace's runs, for both recipes and finished runs.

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

/** The runs that an analysis's view shows, in order. A run hides earlier ones of the same colour. */
export function shownAmong<Run extends Listed>(runs: Run[], { keeps }: Analysis): Run[] {
  if (keeps === "latest") return runs.slice(-1);
  return [...new Map(runs.map((run) => [run.colour, run])).values()].sort(
    (a, b) => a.colour - b.colour,
  );
}

/**
 * A new run takes the label and colour of the run that it supersedes. If a rule or a column uses
 * the old run (`pinned`), that run is kept but hidden, and only its colour is reused.
 */
export function placeRun(
  analysis: Analysis,
  parameters: Parameters,
  runs: (Listed & { analysis: string; pinned: boolean })[],
): { label: string; colour: number; replaced: string[] } {
  const ofAnalysis = runs.filter((run) => run.analysis === analysis.id);
  const superseded = ofAnalysis.filter(
    (run) =>
      analysis.keeps === "latest" ||
      sameParameters(run.parameters, parameters, ["cluster", "code"]),
  );
  const replaced = superseded.filter(({ pinned }) => !pinned).map(({ label }) => label);
  const colours = ofAnalysis.map(({ colour }) => colour);
  return {
    label: replaced[0] ?? freeLabel(analysis.label?.(parameters) ?? analysis.id, runs),
    colour: superseded.at(-1)?.colour ?? freeColour(colours, analysis.colour?.(parameters)),
    replaced,
  };
}

/** A label must be a name in the expression language: `last-two` becomes `lastTwo`. */
export function freeLabel(wanted: string, runs: { label: string }[]): string {
  const stem = wanted
    .replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase())
    .replace(/^(?![A-Za-z_])/, "run");
  let label = stem;
  for (let n = 2; runs.some((run) => run.label === label); n++) label = `${stem}${n}`;
  return label;
}

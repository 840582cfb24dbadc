import { analysisById } from "../analysis/catalogue";
import { runsUsedBy } from "../project/run-list";
import type { Recipe } from "../project/saved";
import type { RunState } from "../project/state";
import type { Workspace } from "../project/workspace";
import { columnsUsed, type Figure } from "../result/figure";
import { shownLayers } from "../result/hiding";
import type { Edits } from "../result/style";

interface Panel {
  recipe: Recipe;
  workspace: Workspace;
  original: Figure;
  edits: Edits;
}

/** Of the runs of a panel's analysis, those that it draws: as a series, as a column or as a whole. */
export function drawnRuns({ recipe, workspace, original, edits }: Panel): RunState[] {
  const runs = workspace.state.runs.filter((run) => run.analysis === recipe.analysis);
  if (analysisById(recipe.analysis).keeps !== "compared") return runs;
  const layers = shownLayers(original, edits.hidden);
  const columns = [original.id, ...columnsUsed({ ...original, layers })];
  return runs.filter(
    ({ label }) =>
      original.runs?.includes(label) ||
      layers.some(({ name }) => name.split(" ")[0] === label) ||
      columns.some((column) => column.startsWith(`${label}.`)),
  );
}

/** Those, and the runs that only decide which jobs it shows or how it marks them. */
export function runsBehind(panel: Panel): RunState[] {
  const { rules, selection, computed = [], analysis } = panel.recipe;
  const drawn = drawnRuns(panel).map(({ label }) => label);
  const { runs } = panel.workspace.state;
  const used = runsUsedBy(runs, [...rules, ...selection, ...computed]);
  return runs.filter(
    (run) => run.analysis !== analysis || drawn.includes(run.label) || used.includes(run),
  );
}

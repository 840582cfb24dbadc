import { create } from "zustand";
import { DEFAULT_STYLE, PRESETS } from "../../figures/style";
import type { Row } from "../../figures/table";
import { analysisById } from "../../project/catalogue";
import {
  editPins,
  keyOf,
  putTable,
  reopenRecipe,
  sourceIn,
  sourcesIn,
} from "../../project/document";
import type { Pin, Recipe } from "../../project/saved";
import { counted } from "../../trace/format";
import { type Action, change, changeWithoutUndo, currentDocument, newAction } from "./history";
import { announce } from "./notices";
import { restoreResource } from "./resource";
import { commitRoute, useRoute, viewOf } from "./route";
import { resumeSources } from "./sources";
import { hasAllFiles, traceById, updateLoaded } from "./traces";

/** The figure in the export dialog: a pinned one at index `place`, or a `fresh` unpinned one. */
export type Editing = { action: Action } & (
  | { place: number; fresh?: undefined }
  | { place?: undefined; fresh: Pin }
);

export const useExporting = create<{ editing?: Editing }>(() => ({}));

export const closeExport = () => useExporting.setState({ editing: undefined });

/** A new figure starts in the style last used. */
export function pinOf(name: string, recipe: Recipe): Pin {
  return { name, panels: [{ recipe, edits: {} }], style: currentDocument().style ?? DEFAULT_STYLE };
}

/** The indices of the pins with the same recipes, whatever their names, edits and styles. */
function placesOf({ panels }: Pin): number[] {
  const recipesOf = (some: Pin["panels"]) => keyOf(some.map(({ recipe }) => recipe));
  const wanted = recipesOf(panels);
  return currentDocument().figures.flatMap((pin, i) =>
    !pin.table && recipesOf(pin.panels) === wanted ? i : [],
  );
}

/** Does nothing if an identical pin exists. */
export function addPin(pin: Pin): void {
  if (currentDocument().figures.map(keyOf).includes(keyOf(pin))) return;
  change(
    `Pin ${pin.name}`,
    editPins((pins) => [...pins, pin]),
  );
}

export function editPinned(place: number): void {
  const action = newAction(`Edit ${currentDocument().figures[place].name}`);
  useExporting.setState({ editing: { action, place } });
}

/** Opens the export dialog, on the pinned copy if this chart was edited before. */
export function exportFigure(fresh: Pin): void {
  const isEdited = ({ name, panels }: Pin) =>
    name !== fresh.name || keyOf(panels[0].edits) !== "{}";
  const { figures } = currentDocument();
  const place = placesOf(fresh).findLast((i) => fresh.panels.length === 1 && isEdited(figures[i]));
  if (place !== undefined) editPinned(place);
  else useExporting.setState({ editing: { action: newAction(`Edit ${fresh.name}`), fresh } });
}

/** The first edit pins the figure, so that it is not lost. Restyling a single chart does not pin it. */
export function editFigure({ action, place, fresh }: Editing, pin: Pin): void {
  const isSingle = pin.panels.length === 1;
  if (fresh && isSingle && pin.panels === fresh.panels && pin.name === fresh.name)
    useExporting.setState({ editing: { action, fresh: pin } });
  else {
    const index = place ?? currentDocument().figures.length;
    change(
      action,
      editPins((pins) => pins.toSpliced(index, 1, pin)),
    );
    useExporting.setState({ editing: { action, place: index } });
  }
  if (isSingle && !pin.table) changeWithoutUndo((document) => ({ ...document, style: pin.style }));
}

/** One page-wide figure with two panels per row, in the style of the first pin. */
export function combineAsPanels(pins: Pin[]): Pin {
  const panels = pins.flatMap((pin) => pin.panels);
  const { width, height } = PRESETS["IEEE page"];
  const style = {
    ...pins[0].style,
    width,
    height: Math.min(4, Math.ceil(panels.length / 2)) * height,
    columns: 2,
  };
  return { name: pins.map(({ name }) => name).join("; "), panels, style };
}

/** Brings back the view, rules, runs and selection that a figure was pinned with, as one step. */
export async function reopen(name: string, recipe: Recipe): Promise<void> {
  const ids = sourcesIn(recipe);
  const before = currentDocument();
  const absent = before.sources.find((each) => ids.includes(each.sha256) && !hasAllFiles(each));
  if (absent) throw new Error(`This figure needs ${absent.name}. Drop it on the page first.`);
  const action = newAction(`Reopen ${name}`);
  const { parameters = {} } = recipe.runs.findLast((run) => run.analysis === recipe.analysis) ?? {};
  for (const table of analysisById(recipe.analysis).study?.tables ?? [])
    change(action, putTable(table.id, parameters[table.id] as Row[] | undefined));
  change(action, reopenRecipe(recipe));
  change(action, restoreResource(recipe));
  const [had, has] = [before, currentDocument()].map((document) =>
    ids.flatMap((id) => sourceIn(document, id)?.runs ?? []).map(keyOf),
  );
  const lost = had.filter((run) => !has.includes(run)).length;
  if (lost > 0)
    announce(
      `Reopening ${name} put aside ${counted(lost, "other run")}. Undo brings ${lost > 1 ? "them" : "it"} back.`,
    );
  const resumed = resumeSources(ids, action);
  if (!ids.every(traceById)) await resumed;
  updateLoaded(recipe.source, () => ({ targetFigure: recipe.figure }));
  useRoute.setState({ view: viewOf(recipe.analysis), clauses: recipe.selection });
  commitRoute();
  await resumed;
}

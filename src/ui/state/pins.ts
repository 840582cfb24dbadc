import { create } from "zustand";
import { DEFAULT_STYLE, PRESETS } from "../../figures/style";
import type { Row } from "../../figures/table";
import { analysisById } from "../../project/catalogue";
import { editPins, keyOf, putTable, reopenRecipe, sourceIn } from "../../project/document";
import type { Pin, Recipe } from "../../project/saved";
import { counted } from "../../trace/format";
import { type Action, begin, change, changeWithoutUndo, currentDocument } from "./history";
import { announce } from "./notices";
import { commitRoute, useRoute, viewOf } from "./route";
import { resumeSources } from "./sources";
import { isAtHand, traceById, updateLoaded } from "./traces";

/** The figure in the export dialog. Until it has a place in the tray, it is as its view made it. */
export type Editing = { action: Action } & (
  | { place: number; fresh?: undefined }
  | { place?: undefined; fresh: Pin }
);

export const useExporting = create<{ editing?: Editing }>(() => ({}));

/** A new figure starts in the style of the last. */
export function pinOf(name: string, recipe: Recipe): Pin {
  return { name, panels: [{ recipe, edits: {} }], style: currentDocument().style ?? DEFAULT_STYLE };
}

/** Where the tray has this figure, under whatever name, edits and style. */
function placesOf({ panels }: Pin): number[] {
  const recipesOf = (some: Pin["panels"]) => keyOf(some.map(({ recipe }) => recipe));
  const wanted = recipesOf(panels);
  return currentDocument().figures.flatMap((pin, i) => (recipesOf(pin.panels) === wanted ? i : []));
}

/** One that the tray has already, with the same name, edits and style, is not pinned twice. */
export function addPin(pin: Pin): void {
  if (currentDocument().figures.map(keyOf).includes(keyOf(pin))) return;
  change(
    `Pin ${pin.name}`,
    editPins((pins) => [...pins, pin]),
  );
}

export function editPinned(place: number): void {
  const action = begin(`Edit ${currentDocument().figures[place].name}`);
  useExporting.setState({ editing: { action, place } });
}

/** A chart that was edited before is found as it was left. */
export function exportFigure(fresh: Pin): void {
  const isEdited = ({ name, panels }: Pin) =>
    name !== fresh.name || keyOf(panels[0].edits) !== "{}";
  const { figures } = currentDocument();
  const place = placesOf(fresh).findLast((i) => fresh.panels.length === 1 && isEdited(figures[i]));
  if (place !== undefined) editPinned(place);
  else useExporting.setState({ editing: { action: begin(`Edit ${fresh.name}`), fresh } });
}

/** So that no edit is lost, the first one pins the figure. A single chart's style is only remembered. */
export function editFigure({ action, place, fresh }: Editing, pin: Pin): void {
  const isSingle = pin.panels.length === 1;
  if (fresh && isSingle && pin.panels === fresh.panels && pin.name === fresh.name)
    useExporting.setState({ editing: { action, fresh: pin } });
  else {
    const own = place ?? currentDocument().figures.length;
    change(
      action,
      editPins((pins) => pins.toSpliced(own, 1, pin)),
    );
    useExporting.setState({ editing: { action, place: own } });
  }
  if (isSingle) changeWithoutUndo((document) => ({ ...document, style: pin.style }));
}

/** Two to a row across a page, in the style of the first. */
export function panelsOf(pins: Pin[]): Pin {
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
  const ids = [recipe, ...(recipe.inputs ?? [])].map(({ source }) => source);
  const before = currentDocument();
  const absent = before.sources.find((each) => ids.includes(each.sha256) && !isAtHand(each));
  if (absent) throw new Error(`This figure needs ${absent.name}. Drop it on the page first.`);
  const action = begin(`Reopen ${name}`);
  const { parameters = {} } = recipe.runs.findLast((run) => run.analysis === recipe.analysis) ?? {};
  for (const table of analysisById(recipe.analysis).study?.tables ?? [])
    change(action, putTable(table.id, parameters[table.id] as Row[] | undefined));
  change(action, reopenRecipe(recipe));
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
  updateLoaded(recipe.source, () => ({ sought: recipe.figure }));
  useRoute.setState({ view: viewOf(recipe.analysis), clauses: recipe.selection });
  commitRoute();
  await resumed;
}

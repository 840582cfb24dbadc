import { create } from "zustand";
import { DEFAULT_STYLE, PRESETS, type Style } from "../../result/style";
import type { Pin, Recipe } from "../../workers/client";
import { record, restoreTrace } from "./history";
import { commitRoute, useRoute, viewOf } from "./route";
import { activate, traceById, updateTrace } from "./traces";

interface Exporting {
  /** The figure in the export dialog, and its place in the tray if it is pinned. */
  editing?: { pin: Pin; place?: number };
  /** The last figure that was edited and left unpinned. Exporting it again finds it as it was. */
  draft?: Pin;
  /** A new figure starts as the last one was set. */
  style: Style;
}

export const useExporting = create<Exporting>(() => ({ style: DEFAULT_STYLE }));

export function pinOf(name: string, recipe: Recipe): Pin {
  const { draft, style } = useExporting.getState();
  const isDrafted =
    draft?.panels.length === 1 && JSON.stringify(draft.panels[0].recipe) === JSON.stringify(recipe);
  return isDrafted ? structuredClone(draft) : { name, panels: [{ recipe, edits: {} }], style };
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

/** Brings back the view, rules, runs and selection that a figure was pinned with. */
export async function reopen({
  source,
  rules,
  runs,
  analysis,
  parameters,
  selection,
  zoom,
  figure,
}: Recipe): Promise<void> {
  const before = traceById(source);
  if (!before) throw new Error("The trace behind this figure is not open. Open it first.");
  if (!(await restoreTrace(source, { rules, runs, analysis }))) return;
  if (JSON.stringify(before.rules) !== JSON.stringify(rules)) record({ rulesOf: [before] });
  const by =
    parameters.by ?? runs.findLast((run) => run.analysis === analysis)?.parameters.by ?? before.by;
  updateTrace(source, () => ({ by: String(by), zoom, sought: figure }));
  activate(source);
  useRoute.setState({ view: viewOf(analysis), clauses: selection });
  commitRoute();
}

import { create } from "zustand";
import { DEFAULT_STYLE, PRESETS, type Style } from "../../result/style";
import type { Pin, Recipe, Setting } from "../../workers/client";
import { record, restoreTrace } from "./history";
import { commitRoute, studyAt, useRoute, viewOf } from "./route";
import { activate, traceById, updateTrace } from "./traces";
import { changeView } from "./views";
import { zoomTo } from "./zooms";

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
export async function reopen(recipe: Recipe): Promise<void> {
  const {
    source,
    runs,
    analysis,
    parameters,
    selection,
    zoom,
    camera,
    options,
    inputs = [],
    figure,
  } = recipe;
  const before = traceById(source);
  if (!before || !inputs.every((input) => traceById(input.source)))
    throw new Error("A trace behind this figure is not open. Open it first.");
  for (const setting of [...inputs, recipe]) if (!(await bringBack(setting))) return;
  const by =
    parameters.by ?? runs.findLast((run) => run.analysis === analysis)?.parameters.by ?? before.by;
  zoomTo(source, zoom, studyAt(viewOf(analysis))?.id);
  updateTrace(source, () => ({ by: String(by), camera, options, sought: figure }));
  changeView(source, analysis, {
    parameters,
    inputs: inputs.map(({ name, source }) => ({ name, source })),
  });
  activate(source);
  useRoute.setState({ view: viewOf(analysis), clauses: selection });
  commitRoute();
}

/** Computed columns that the figure does not use are kept. False if it was cancelled. */
async function bringBack(wanted: Setting & { source: string; analysis?: string }) {
  const { source, analysis, rules, runs, computed: used = [] } = wanted;
  const before = traceById(source);
  const others = before?.computed.filter(({ name }) => !used.some((each) => each.name === name));
  const computed = [...used, ...(others ?? [])];
  if (!(await restoreTrace(source, { computed, rules, runs, analysis }))) return false;
  if (JSON.stringify([before?.computed, before?.rules]) !== JSON.stringify([computed, rules]))
    record({ rulesOf: [before] });
  return true;
}

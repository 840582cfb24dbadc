import type { Parameters } from "../../result/analysis";
import type { SavedView } from "../../workers/client";
import { updateTrace, useTrace } from "./traces";

const UNSET: SavedView = { parameters: {}, inputs: [] };

export function changeView(id: string, analysis: string, change: Partial<SavedView>): void {
  updateTrace(id, ({ views }) => ({
    views: { ...views, [analysis]: { ...(views[analysis] ?? UNSET), ...change } },
  }));
}

/** What the user has chosen for a live analysis. It stays with the trace, and is saved with it. */
export function useView(analysis: string) {
  const { id, views } = useTrace();
  const view = views[analysis] ?? UNSET;
  return {
    ...view,
    set: (changes: Parameters) =>
      changeView(id, analysis, { parameters: { ...view.parameters, ...changes } }),
    setInputs: (inputs: SavedView["inputs"]) => changeView(id, analysis, { inputs }),
  };
}

/** A choice that needs no new run. */
export function useOption(name: string) {
  const { id, options } = useTrace();
  const set = (value: string) =>
    updateTrace(id, () => ({ options: { ...options, [name]: value } }));
  return [options?.[name] ?? "", set] as const;
}

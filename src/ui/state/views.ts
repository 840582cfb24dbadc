import { useCallback } from "react";
import type { Parameters } from "../../contracts/analysis";
import { editSource, editView, sourceIn } from "../../project/document";
import type { Display, SavedView } from "../../project/saved";
import type { Span } from "../chart/gestures";
import { type Action, change, changeWithoutUndo, useDocument } from "./history";
import { useTrace } from "./traces";

const UNSET: SavedView = { parameters: {}, inputs: [] };

/** The parameters and inputs that the user has chosen for a view. */
export function useView(analysis: string) {
  const { id, views } = useTrace();
  const view = views[analysis] ?? UNSET;
  const edit = (changes: Partial<SavedView>, action?: Action) =>
    change(action ?? "Change a view's settings", editView(id, analysis, changes));
  return {
    ...view,
    set: (changes: Parameters, action?: Action) =>
      edit({ parameters: { ...view.parameters, ...changes } }, action),
    setInputs: (inputs: SavedView["inputs"]) => edit({ inputs }),
  };
}

export function setDisplay(id: string, changes: (display: Display) => Display): void {
  changeWithoutUndo(
    editSource(id, ({ display = {} }) => ({ display: { ...display, ...changes(display) } })),
  );
}

/** A display option, which needs no new run. */
export function useOption(name: string, initial = "") {
  const { id, options } = useTrace();
  const set = (value: string) =>
    setDisplay(id, ({ options }) => ({ options: { ...options, [name]: value } }));
  return [options?.[name] ?? initial, set] as const;
}

export function useZoom(analysis: string) {
  const { id } = useTrace();
  const setZoom = useCallback(
    (span?: Span) =>
      setDisplay(id, ({ zooms }) => ({
        zooms: { ...zooms, [analysis]: span && span[0] < span[1] ? span : undefined },
      })),
    [id, analysis],
  );
  const zoom = useDocument((document) => sourceIn(document, id)?.display?.zooms?.[analysis]);
  return [zoom, setZoom] as const;
}

/** `first` is the page that it opens on. */
export function usePage(view: string, first = 0) {
  const { id } = useTrace();
  const page = useDocument((document) => sourceIn(document, id)?.display?.pages?.[view] ?? first);
  const setPage = (next: number) => {
    if (next !== page) setDisplay(id, ({ pages }) => ({ pages: { ...pages, [view]: next } }));
  };
  return [page, setPage] as const;
}

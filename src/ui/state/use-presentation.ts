import { createContext, useCallback, useEffect, useRef } from "react";
import { create } from "zustand";
import type { Presentation, Viewport } from "../../result/analysis";
import type { Figure, Size } from "../../result/figure";
import { traces } from "../../workers/client";
import { useRoute } from "./route";
import { useTrace } from "./traces";
import { useLatest } from "./use-latest";

const NOTHING: Presentation = { figures: [], tables: [], stats: [] };

const useFigureSizes = create<Viewport["sizes"]>(() => ({}));

/** Lets the worker make a dense layer with as many cells as the figure has room for. */
export function reportSize(id: string, size: Size): void {
  const known = useFigureSizes.getState()[id];
  if (known?.width !== size.width || known.height !== size.height)
    useFigureSizes.setState({ [id]: size });
}

/** Makes one of a view's figures again, for this size and with its data. */
export type Remake = (figureId: string, size: Size) => Promise<Figure>;

export interface Presented extends Presentation {
  error?: string;
  busy: boolean;
  remake: Remake;
}

export const RemakeContext = createContext<Remake>(() =>
  Promise.reject(new Error("No view is open.")),
);

/** An analysis's figures and tables, kept in step with the rules, the runs and the selection. */
export function usePresentation(
  analysisId: string,
  { zoom, page, by }: Pick<Viewport, "zoom" | "page"> & { by?: string } = {},
): Presented {
  const trace = useTrace();
  const clauses = useRoute((route) => route.clauses);
  const sizes = useFigureSizes();
  const present = useCallback(
    (changes?: Viewport) =>
      traces.present(trace.id, analysisId, by ? { by } : {}, clauses, {
        sizes,
        zoom,
        page,
        ...changes,
      }),
    [trace, analysisId, by, clauses, sizes, zoom, page],
  );
  const { value, error, busy } = useLatest(present);

  // Through a ref, so that a brush does not render every export menu again.
  const newest = useRef(present);
  useEffect(() => {
    newest.current = present;
  });
  const remake = useCallback<Remake>(async (figureId, size) => {
    const { figures } = await newest.current({ sizes: { [figureId]: size }, exporting: true });
    const figure = figures.find(({ id }) => id === figureId);
    if (!figure) throw new Error("That figure is no longer shown.");
    return figure;
  }, []);

  return { ...(value ?? NOTHING), error, busy, remake };
}

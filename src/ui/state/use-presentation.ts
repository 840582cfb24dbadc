import { createContext, useCallback } from "react";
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

export interface Presented extends Presentation {
  error?: string;
  busy: boolean;
  /** One of the figures again, made for this size and with its data. */
  forExport(figure: Figure, size: Size): Promise<Figure>;
}

export const PresentedContext = createContext<Presented | undefined>(undefined);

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

  async function forExport(figure: Figure, size: Size) {
    const { figures } = await present({ sizes: { ...sizes, [figure.id]: size }, exporting: true });
    return figures.find(({ id }) => id === figure.id) ?? figure;
  }

  return { ...(value ?? NOTHING), error, busy, forExport };
}

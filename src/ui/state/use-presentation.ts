import { useCallback } from "react";
import { create } from "zustand";
import type { Parameters, Presentation, Viewport } from "../../result/analysis";
import type { Size } from "../../result/figure";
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
}

/** An analysis's figures and tables, kept in step with the rules, the runs and the selection. */
export function usePresentation(
  analysisId: string,
  { zoom, page, ...parameters }: Omit<Viewport, "sizes"> & { by?: string; tau?: number } = {},
): Presented {
  const trace = useTrace();
  const clauses = useRoute((route) => route.clauses);
  const sizes = useFigureSizes();
  const given = JSON.stringify(parameters satisfies Parameters);
  const { value, error, busy } = useLatest(
    useCallback(
      () => traces.present(trace.id, analysisId, JSON.parse(given), clauses, { sizes, zoom, page }),
      [trace, analysisId, given, clauses, sizes, zoom, page],
    ),
  );
  return { ...(value ?? NOTHING), error, busy };
}

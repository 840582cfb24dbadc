import { createContext, useCallback, useEffect, useMemo } from "react";
import { create } from "zustand";
import { columnsUsed, type Size } from "../../figures/figure";
import {
  type Made,
  type Presentation,
  presentationOf,
  type Viewport,
} from "../../figures/presentation";
import type { AnalysisId, Signatures } from "../../project/catalogue";
import { sourceIn } from "../../project/document";
import type { Recipe } from "../../project/saved";
import type { PageRequest } from "../../project/session";
import type { Clause } from "../../query/selection";
import { session } from "../../workers/client";
import { whileBusy } from "./handover";
import { currentDocument } from "./history";
import { withResource } from "./resource";
import { useRoute } from "./route";
import { useTrace, useWork } from "./traces";
import { useDeferredParts } from "./use-deferred-parts";
import { useLatest, useStableCallback } from "./use-latest";
import { type PrepareBrush, usePrepareBrush } from "./use-prepare-brush";
import { useView } from "./views";

const NOTHING = { ...presentationOf({}), preliminary: undefined };

const useFigureSizes = create<Viewport["sizes"]>(() => ({}));

/** Lets the worker make a dense layer with as many cells as the figure has room for. */
export function reportSize(id: string, size: Size): void {
  const known = useFigureSizes.getState()[id];
  if (known?.width !== size.width || known.height !== size.height)
    useFigureSizes.setState({ [id]: size });
}

/** Gives the recipe of one of a view's figures, in its current state. */
export type RecipeOf = (figureId: string) => Promise<Recipe>;

/** The part of a presentation that all analyses share. */
export interface Presented extends Omit<Presentation, "figures" | "tables" | "named"> {
  /** It has no figure and no table. */
  isEmpty: boolean;
  /** If it is of a preview, the jobs that this ran on, in words. */
  preliminary?: string;
  error?: string;
  busy: boolean;
  /** Its deferred parts have come too. Until then, `pending` has the earlier ones that are shown. */
  isComplete: boolean;
  pending: unknown[];
  recipeOf: RecipeOf;
  /** Of the tables that can be pinned, with a line each. */
  tableIds: string;
  prepareBrush: PrepareBrush;
}

type AllMade<Parts> = { [Name in keyof Parts]?: Made<Parts[Name]> };

type Part<Id extends AnalysisId, Key extends string> = Key extends keyof Signatures[Id]["page"]
  ? AllMade<NonNullable<Signatures[Id]["page"][Key]>>
  : object;

/** With the analysis's figures and tables by name. Any may be absent, as all are until the worker answers. */
export interface PresentedBy<Id extends AnalysisId> extends Presented {
  figures: Part<Id, "figures">;
  tables: Part<Id, "tables">;
}

export const RecipeContext = createContext<RecipeOf>(() =>
  Promise.reject(new Error("No view is open.")),
);

export const TableIdsContext = createContext("");

/** An analysis's figures and tables, kept in step with the rules, the runs and the selection. */
export function usePresentation<Id extends AnalysisId>(
  analysis: Id,
  {
    zoom,
    page,
    camera,
    options,
    by,
    capacity,
  }: Pick<Viewport, "zoom" | "page" | "camera" | "options"> & {
    by?: string;
    capacity?: number | null;
  } = {},
): PresentedBy<Id> {
  const trace = useTrace();
  const { resource } = trace;
  const clauses = useRoute((route) => route.clauses);
  const sizes = useFigureSizes();
  const open = useWork((work) => work.open);
  const { parameters, inputs } = useView(analysis);
  const view = useMemo(
    () => ({
      parameters: withResource(
        analysis,
        {
          ...parameters,
          ...(by && { by }),
          ...(capacity !== undefined && { capacity: capacity ?? undefined }),
        },
        resource,
      ),
      inputs: inputs.filter(({ source }) => open.some(({ id }) => id === source)),
    }),
    [analysis, parameters, inputs, by, capacity, resource, open],
  );
  const viewport = useMemo(
    () => ({ sizes, isOnScreen: true, zoom, page, camera, options, seek: trace.targetFigure }),
    [sizes, zoom, page, camera, options, trace],
  );
  const requestFor = useCallback(
    (selection: Clause[]): PageRequest => [trace.id, analysis, view, selection, viewport],
    [trace, analysis, view, viewport],
  );
  const prepareBrush = usePrepareBrush((task, selection) =>
    whileBusy(trace.id, session.prepareBrush(task, ...requestFor(selection))),
  );
  const request = useMemo(() => requestFor(clauses), [requestFor, clauses]);
  const quick = useLatest(
    useCallback(() => whileBusy(request[0], session.present(...request)), [request]),
  );
  const { busy } = quick;
  const {
    value,
    pending,
    isComplete,
    error = quick.error,
  } = useDeferredParts(
    quick.value ?? NOTHING,
    busy,
    clauses,
    useCallback(
      (task) => whileBusy(request[0], session.presentDeferred(task, ...request)),
      [request],
    ),
  );

  const recipeOf: RecipeOf = useStableCallback((figure) => {
    const shown = value.figures.find(({ id }) => id === figure);
    return session.recipe(
      {
        source: trace.id,
        analysis,
        parameters: view.parameters,
        figure,
        shortName: sourceIn(currentDocument(), trace.id)?.shortName,
        selection: clauses,
        zoom,
        camera: shown?.camera,
        options,
        uses: shown && columnsUsed(shown),
      },
      view.inputs,
    );
  });

  const { figures, tables } = value.named;
  const isEmpty = value.figures.length + value.tables.length === 0;
  const named = { figures, tables } as Pick<PresentedBy<Id>, "figures" | "tables">;
  const tableIds = value.tables.map(({ id }) => id).join("\n");
  return {
    ...value,
    ...named,
    tableIds,
    isEmpty,
    error,
    busy,
    isComplete,
    pending,
    recipeOf,
    prepareBrush,
  };
}

/** Adopts the page that the worker chose, which it does if `page` is unset or a pin is reopened. */
export function useFollowedPage(
  { busy, pages }: Presented,
  page: number | undefined,
  setPage: (page: number) => void,
): void {
  const { targetFigure } = useTrace();
  useEffect(() => {
    if (busy || (page !== undefined && !targetFigure)) return;
    setPage(pages?.page ?? 0);
  });
}

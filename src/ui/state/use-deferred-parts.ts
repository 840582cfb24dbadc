import { createContext, use, useEffect, useMemo, useRef, useState } from "react";
import { type DeferredNames, type Presentation, presentationOf } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import type { Clause } from "../../query/selection";
import { inBackground, type Outcome } from "./tasks";

/** How long a brush must rest before its slow parts are made. */
const REST_MS = 250;

const WORKING: Table = {
  id: "working",
  title: "Working…",
  hint: "This table takes longer than the charts",
  clock: { origin: null, zone: "UTC" },
  columns: [],
  rows: [],
};

/** The figures, tables and statistics on screen that are still of an earlier request. */
export const PendingContext = createContext<unknown[]>([]);

export const useIsPending = (part: unknown) => use(PendingContext).includes(part);

/** Only the named parts of a presentation. */
function partsOf(from: Presentation | undefined, { figures, tables, others }: DeferredNames) {
  return presentationOf({
    figures: Object.fromEntries(figures.map((name) => [name, from?.named.figures[name]])),
    tables: Object.fromEntries(tables.map((name) => [name, from?.named.tables[name] ?? WORKING])),
    ...Object.fromEntries(others.map((name) => [name, from?.[name]])),
  });
}

/**
 * Completes a presentation with the parts that the worker deferred. Until `ask` gives them, the last
 * ones stay on screen as `pending`. Nothing is asked while a newer presentation is on its way.
 */
export function useDeferredParts<
  Quick extends Presentation & { deferred?: DeferredNames; preliminary?: string },
>(
  quick: Quick,
  isOutdated: boolean,
  clauses: Clause[],
  ask: (task: number) => Promise<Presentation>,
): { value: Quick; pending: unknown[]; isComplete: boolean; error?: string } {
  const [answer, setAnswer] = useState<Outcome<Presentation> & { to: Quick }>();
  const last = useRef<Quick>(undefined);
  const answered = useRef(clauses);
  const { deferred } = quick;
  const made = answer?.to === quick ? answer : undefined;
  useEffect(() => {
    if (!deferred || isOutdated || made) return undefined;
    const delay = clauses === answered.current ? 0 : REST_MS;
    return inBackground(delay, ask, (outcome) => {
      answered.current = clauses;
      setAnswer({ ...outcome, to: quick });
    });
  }, [quick, deferred, isOutdated, made, ask, clauses]);

  const shown = useMemo(() => {
    if (!deferred || made?.error) return { value: quick, pending: [] };
    // A preview's parts must not stand among those of other jobs.
    const earlier = last.current?.preliminary === quick.preliminary ? last.current : undefined;
    const parts = partsOf(made?.value ?? earlier, deferred);
    const merged = presentationOf({
      figures: { ...quick.named.figures, ...parts.named.figures },
      tables: { ...quick.named.tables, ...parts.named.tables },
      stats: deferred.others.includes("stats") ? parts.stats : quick.stats,
      report: parts.report ?? quick.report,
    });
    const pending = made ? [] : [...parts.figures, ...parts.tables, parts.stats, parts.report];
    return { value: { ...quick, ...merged }, pending };
  }, [quick, deferred, made]);
  useEffect(() => {
    last.current = shown.value;
  });
  return { ...shown, isComplete: !deferred || made !== undefined, error: made?.error };
}

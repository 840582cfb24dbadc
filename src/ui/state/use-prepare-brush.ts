import { createContext, useEffect, useRef } from "react";
import { writeBrush } from "../../figures/brush";
import type { Figure } from "../../figures/figure";
import type { Clause } from "../../query/selection";
import { useRoute } from "./route";
import { inBackground } from "./tasks";
import { useStableCallback } from "./use-latest";

/** Long enough to ignore a pointer that is only passing over a chart. */
const DWELL_MS = 60;

/** Called with a figure when the pointer enters it, and with none when it leaves or a drag begins. */
export type PrepareBrush = (figure?: Figure) => void;

export const PrepareBrushContext = createContext<PrepareBrush>(() => {});

/**
 * A brush's first move is slow, because the worker then counts the jobs in each bin. So while the
 * pointer rests on a chart, `warmUp` is called with a brush over the whole chart.
 */
export function usePrepareBrush(
  warmUp: (task: number, clauses: Clause[]) => Promise<unknown>,
): PrepareBrush {
  const cancel = useRef<() => void>(undefined);
  useEffect(() => () => cancel.current?.(), []);
  return useStableCallback((figure) => {
    cancel.current?.();
    if (!figure?.brush) return;
    const { source } = figure;
    const others = useRoute.getState().clauses.filter((clause) => clause.source !== source);
    const clauses = [...others, { source, expression: writeBrush(figure, {}) }];
    // The brush itself would meet any error, and show it.
    cancel.current = inBackground(DWELL_MS, (task) => warmUp(task, clauses));
  });
}

import { useEffect, useRef } from "react";
import { writeBrush } from "../../figures/brush";
import type { Figure } from "../../figures/figure";
import type { Clause } from "../../query/selection";
import { useRoute } from "./route";
import { useStableCallback } from "./use-latest";

/** Long enough to ignore a pointer that is only passing over a chart. */
const DWELL_MS = 120;

/** Called with a figure when the pointer enters it, and with none when it leaves or is pressed. */
export type PrepareBrush = (figure?: Figure) => void;

/**
 * A brush's first move is slow, because the worker then counts the jobs in each bin. So while the
 * pointer rests on a chart, `warmUp` is called with a brush over the whole chart.
 */
export function usePrepareBrush(warmUp: (clauses: Clause[]) => Promise<unknown>): PrepareBrush {
  const warmUpNow = useStableCallback(warmUp);
  const state = useRef({ timer: 0, pending: Promise.resolve() as Promise<unknown> });
  useEffect(() => () => clearTimeout(state.current.timer), []);
  return useStableCallback((figure) => {
    const { current } = state;
    clearTimeout(current.timer);
    current.timer = 0;
    if (!figure?.brush) return;
    const timer = window.setTimeout(async () => {
      await current.pending;
      if (current.timer !== timer) return;
      const { source } = figure;
      const others = useRoute.getState().clauses.filter((clause) => clause.source !== source);
      const clauses = [...others, { source, expression: writeBrush(figure, {}) }];
      // The brush itself would meet the same error, and show it.
      current.pending = warmUpNow(clauses).catch(() => {});
    }, DWELL_MS);
    current.timer = timer;
  });
}

import { useEffect, useRef } from "react";
import { writeBrush } from "../../figures/brush";
import type { Figure } from "../../figures/figure";
import type { Clause } from "../../query/selection";
import { useRoute } from "./route";
import { useStableCallback } from "./use-latest";

/** A pointer that is only passing over a chart has left by then. */
const DWELL_MS = 120;

/** Called with the figure that the pointer has come to, and with none when it leaves or builders. */
export type PrepareBrush = (figure?: Figure) => void;

/**
 * A brush's first move is its slow one, since the worker then counts the jobs in each bin. So while
 * the pointer rests on a chart, `rehearse` is given the selection with a brush over all of it.
 */
export function usePrepareBrush(rehearse: (clauses: Clause[]) => Promise<unknown>): PrepareBrush {
  const rehearseNow = useStableCallback(rehearse);
  const state = useRef({ timer: 0, underWay: Promise.resolve() as Promise<unknown> });
  useEffect(() => () => clearTimeout(state.current.timer), []);
  return useStableCallback((figure) => {
    const { current } = state;
    clearTimeout(current.timer);
    current.timer = 0;
    if (!figure?.brush) return;
    const timer = window.setTimeout(async () => {
      await current.underWay;
      if (current.timer !== timer) return;
      const { source } = figure;
      const others = useRoute.getState().clauses.filter((clause) => clause.source !== source);
      const clauses = [...others, { source, expression: writeBrush(figure, {}) }];
      // The brush itself would meet the same error, and show it.
      current.underWay = rehearseNow(clauses).catch(() => {});
    }, DWELL_MS);
    current.timer = timer;
  });
}

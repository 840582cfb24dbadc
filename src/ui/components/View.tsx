import { type ReactNode, useEffect } from "react";
import { chartElement } from "../chart/Chart";
import { updateLoaded, useTrace } from "../state/traces";
import { PendingContext } from "../state/use-deferred-parts";
import { PrepareBrushContext } from "../state/use-prepare-brush";
import { type Presented, RecipeContext, TableIdsContext } from "../state/use-presentation";
import { PreliminaryBanner, PreliminaryContext } from "./Preliminary";

/** A view's frame: its controls, and then its content or the reason why there is none. */
export function View({
  shown,
  controls,
  children,
}: {
  shown: Presented;
  controls?: ReactNode;
  children: ReactNode;
}) {
  const { id, targetFigure } = useTrace();
  useEffect(() => {
    const chart = targetFigure && !shown.busy && chartElement(targetFigure);
    if (!chart) return;
    chart.closest(".card")?.scrollIntoView({ block: "nearest" });
    updateLoaded(id, () => ({ targetFigure: undefined }));
  });
  const { isEmpty, preliminary } = shown;
  return (
    <div className="view stack" aria-busy={shown.busy} data-complete={shown.isComplete}>
      <PreliminaryContext value={preliminary}>
        {controls}
        {preliminary && <PreliminaryBanner scope={preliminary} />}
        {shown.error && (
          <p className="card message" role="alert">
            {shown.error}
          </p>
        )}
        {shown.busy && isEmpty && !shown.error && (
          <p className="card message quiet late">Working…</p>
        )}
        <PartsOf shown={shown}>{!isEmpty && children}</PartsOf>
      </PreliminaryContext>
    </div>
  );
}

/** Ties the charts and tables inside it to the presentation that they are from. */
export function PartsOf({ shown, children }: { shown: Presented; children: ReactNode }) {
  return (
    <RecipeContext value={shown.recipeOf}>
      <PrepareBrushContext value={shown.prepareBrush}>
        <PendingContext value={shown.pending}>
          <TableIdsContext value={shown.tableIds}>{children}</TableIdsContext>
        </PendingContext>
      </PrepareBrushContext>
    </RecipeContext>
  );
}

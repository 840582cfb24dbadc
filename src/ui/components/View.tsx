import { type ReactNode, useEffect } from "react";
import { chartElement } from "../chart/Chart";
import { updateLoaded, useTrace } from "../state/traces";
import { type Presented, RecipeContext } from "../state/use-presentation";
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
    <div className="view stack" aria-busy={shown.busy}>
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
        <RecipeContext value={shown.recipeOf}>{!isEmpty && children}</RecipeContext>
      </PreliminaryContext>
    </div>
  );
}

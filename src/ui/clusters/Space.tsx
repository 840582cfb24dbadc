import { useEffect, useState } from "react";
import type { Camera, Figure } from "../../figures/figure";
import { FigureCard } from "../chart/FigureCard";

import { useTrace } from "../state/traces";
import { RecipeContext, usePresentation } from "../state/use-presentation";
import { setDisplay } from "../state/views";

/** The trace hears of a turn once it has come to rest, since every view redraws when it changes. */
const REST_MILLISECONDS = 400;

/** The 3-D scatter, which asks for itself alone while it turns. `first` is how it is seen at first. */
export function Space({
  analysisId,
  first,
}: {
  analysisId: "bursts" | "job-clusters" | "user-clusters";
  first: Figure;
}) {
  const { id, camera: kept } = useTrace();
  const [firstCamera] = useState(first.camera);
  const [turning, setTurning] = useState<Camera>();
  const shown = usePresentation(analysisId, { camera: turning ?? kept ?? firstCamera });
  useEffect(() => {
    if (!turning) return undefined;
    const timer = setTimeout(() => {
      setDisplay(id, () => ({ camera: turning }));
      setTurning(undefined);
    }, REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [id, turning]);
  const { space: figure = first } = shown.figures;
  return (
    <div className="space" aria-busy={shown.busy}>
      <RecipeContext value={shown.recipeOf}>
        <FigureCard
          figure={figure}
          onTurn={(turn) => setTurning((now) => turn(now ?? kept ?? firstCamera ?? [0, 0]))}
        />
      </RecipeContext>
    </div>
  );
}

import { cumulativeLayers, shareAxis, stepsOf } from "../../figures/charts/cumulative";
import type { Figure } from "../../figures/figure";
import { chosenBy } from "../../query/row-set";
import { formatDuration } from "../../trace/format";
import { heldItems, type ShownClusters } from "./shades";

const SOURCE = "burstSize";

/** The cumulative distribution of submissions per window. */
export function burstSizeFigure(shown: ShownClusters, window: number): Figure {
  const { jobs, result, selection, label } = shown;
  const { values } = result.model.items.features[0];
  const steps = jobs.memo(values, "steps", () =>
    stepsOf(jobs, "Submissions in a window", "count", [values], "log"),
  );
  const chosen = chosenBy(heldItems(shown, selection.ignoring(SOURCE)));
  const samples = chosen
    ? [
        { name: "All windows", colour: "all" as const, values },
        { name: "With a selected job", colour: "selected" as const, values, chosen },
      ]
    : [{ name: "Windows", colour: "selected" as const, values }];
  const predicate = (bound: string) =>
    `of windows have ${bound} submission${bound.endsWith(" 1") ? "" : "s"}`;
  const layers = cumulativeLayers(jobs, steps, samples, { predicate });
  return {
    id: "burst-sizes",
    source: SOURCE,
    title: "Submissions per window",
    hint: `The share of the non-empty ${formatDuration(window)} windows with at most this many submissions`,
    tip: "Drag to select their jobs",
    clock: jobs.clock,
    x: steps.axis,
    y: shareAxis("Windows", layers),
    layers,
    brush: { x: { field: `${label}.${SOURCE}`, unit: "count", stops: steps.edges } },
    titledAxes: true,
    legend: true,
  };
}

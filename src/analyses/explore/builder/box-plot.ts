import { bandAxis, quantityName } from "../../../figures/charts/axes";
import { binned } from "../../../figures/charts/binning";
import { classBands } from "../../../figures/charts/dimensions";
import { subsetsWithin } from "../../../figures/charts/subsets";
import { type Figure, type LayerOf, SPREAD_PARTS } from "../../../figures/figure";
import { quantilesBy } from "../../../query/quantiles";
import { unsliced } from "../../../query/row-set";
import type { Selection } from "../../../query/selection";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ChartSpec } from "./run";

const MAX_BOXES = 12;

export function boxPlot(jobs: Jobs, selection: Selection, { x, split, xScale }: ChartSpec): Figure {
  const source = split ?? x;
  const { axis, values } = binned(jobs, x, { scale: xScale });
  const bands = split ? classBands(jobs, split, MAX_BOXES) : undefined;
  const shares = Object.values(SPREAD_PARTS);
  const layers = subsetsWithin(selection.rows(source)).map(
    ({ name, colour, rowSet }): LayerOf<"spreads"> => {
      const boxes = quantilesBy(
        unsliced(rowSet),
        values,
        shares,
        bands?.binOf,
        bands?.bins.length ?? 1,
      );
      const marks = boxes.flatMap(({ count, quantiles }, row) => {
        const { note = [], select } = bands?.bins[row] ?? {};
        return count > 0 ? { row, quantiles, select, note: [...note, counted(count, "job")] } : [];
      });
      // The median line is dark, so a dark box would hide it.
      return { kind: "spreads", name, colour: colour === "selected" ? "unbrushed" : colour, marks };
    },
  );
  const omitted = bands?.omitted
    ? `; ${counted(bands.omitted, "smaller class", "smaller classes")} left out`
    : "";
  return {
    id: source,
    source,
    title: `${quantityName(x, axis.label)} (box plot)`,
    hint: `Median and quartiles, with whiskers at the 5th and 95th percentiles${omitted}`,
    clock: jobs.clock,
    x: axis,
    y: bandAxis(bands?.axis.label ?? "Class", bands?.axis.bands ?? ["All"], "down"),
    layers,
  };
}

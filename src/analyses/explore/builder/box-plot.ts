import { bandAxis, quantityName } from "../../../figures/charts/axes";
import { binned } from "../../../figures/charts/binning";
import { classBands } from "../../../figures/charts/dimensions";
import { subsetsWithin } from "../../../figures/charts/subsets";
import { type Figure, type LayerOf, SPREAD_PARTS } from "../../../figures/figure";
import { membersOf } from "../../../math/bins";
import { knownAt, knownValues, quantile } from "../../../math/statistics";
import type { Selection } from "../../../query/selection";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ChartSpec } from "./run";

const MAX_BOXES = 12;

export function boxPlot(jobs: Jobs, selection: Selection, { x, split, xScale }: ChartSpec): Figure {
  const source = split ?? x;
  const { axis, values } = binned(jobs, x, { scale: xScale }, "across");
  const bands = split ? classBands(jobs, split, MAX_BOXES) : undefined;
  const members = bands
    ? jobs.memo(bands.binOf, "members", () => membersOf(bands.binOf, bands.bins.length))
    : [undefined];
  const layers = subsetsWithin(selection.rows(source)).map(
    ({ name, colour, rowSet }): LayerOf<"spreads"> => {
      const mask = rowSet?.mask;
      const marks = members.flatMap((rows, row) => {
        const known = rows ? knownAt(values, rows, mask) : knownValues(values, mask);
        const { note = [], select } = bands?.bins[row] ?? {};
        const quantiles = Object.values(SPREAD_PARTS).map((share) => quantile(known, share));
        return known.length > 0
          ? { row, quantiles, select, note: [...note, counted(known.length, "job")] }
          : [];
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

import { bandsBetween, sizeClasses } from "../../../figures/charts/dimensions";
import { heatMap } from "../../../figures/charts/heat";
import { missingNote } from "../../../figures/charts/histogram";
import type { Figure } from "../../../figures/figure";
import { spreadOf } from "../../../math/bins";
import { DAY, HOUR, MINUTE } from "../../../math/calendar";
import { totals } from "../../../math/statistics";
import { quantilesBy } from "../../../query/quantiles";
import type { Selection } from "../../../query/selection";
import { formatDuration, formatNumber, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { Resource } from "../../../trace/resources";

const ID = "waits";
const MAX_SIZES = 8;
const LIMITS = [10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY];

/** Median waits by size and requested time. Run time stands in where the log has no requests. */
export function waitsFigure(jobs: Jobs, selection: Selection, resource: Resource): Figure {
  const field = jobs.has("requestedTime") ? "requestedTime" : "runtime";
  const { max } = spreadOf(jobs.values(field));
  const limits = [...LIMITS.filter((limit) => 1.1 * limit < max), Math.ceil(max)];
  // Requested times cluster at round values, so each band ends on one.
  const edges = [0, ...limits.map((limit) => limit + 1)];
  const lengths = bandsBetween(
    jobs,
    field,
    edges,
    `${jobs.label(field)}, up to`,
    limits.map(formatDuration),
  );
  const { cellOf, rows, marks, frame } = heatMap(
    jobs,
    selection,
    ID,
    sizeClasses(jobs, resource, { most: MAX_SIZES }),
    lengths,
  );
  const medians = quantilesBy(rows, jobs.values("wait"), [0.5], cellOf, marks.length);
  const cells = marks.map((mark, cell) => {
    const {
      count,
      quantiles: [value],
    } = medians[cell];
    const text =
      count > 0
        ? [
            formatDuration(
              value > MINUTE && value < HOUR ? MINUTE * Math.round(value / MINUTE) : value,
            ),
            formatNumber(count),
          ]
        : undefined;
    return { ...mark, value, jobs: count, text };
  });
  const longest = totals(Float64Array.from(cells, ({ value }) => value)).max || 0;
  return {
    ...frame,
    id: ID,
    title: `Median wait by size and ${inSentence(jobs.label(field))}`,
    hint: "Each cell gives the median wait and, below it, the number of jobs",
    layers: [
      {
        kind: "heat",
        name: `Median wait, up to ${formatDuration(longest)}`,
        colour: "selected",
        measure: { label: "Median wait", unit: "duration" },
        logarithmic: true,
        marks: cells,
      },
    ],
    missing: ["wait", resource.size, field].map((name) => missingNote(jobs, name)).find(Boolean),
  };
}

import { bandsBetween, sizeClasses } from "../../../figures/charts/dimensions";
import { heatMap } from "../../../figures/charts/heat";
import { missingNote } from "../../../figures/charts/histogram";
import type { Figure } from "../../../figures/figure";
import { membersOf, spreadOf } from "../../../math/bins";
import { DAY, HOUR, MINUTE } from "../../../math/calendar";
import { knownAt, quantile, totals } from "../../../math/statistics";
import type { Selection } from "../../../query/selection";
import { formatDuration, formatNumber, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";

const ID = "waits";
const MAX_SIZES = 8;
const LIMITS = [10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY];

/** Median waits by size and requested time. Run time stands in where the log has no requests. */
export function waitsFigure(jobs: Jobs, selection: Selection): Figure {
  const field = jobs.has("requestedTime") ? "requestedTime" : "runtime";
  const lengths = jobs.memo(jobs, "lengths", () => {
    const { max } = spreadOf(jobs.numbers(field));
    const limits = [...LIMITS.filter((limit) => 1.1 * limit < max), Math.ceil(max)];
    // Requested times cluster at round values, so each band ends on one.
    const edges = [0, ...limits.map((limit) => limit + 1)];
    return bandsBetween(
      jobs,
      field,
      edges,
      `${jobs.label(field)}, up to`,
      limits.map(formatDuration),
    );
  });
  const { cellOf, mask, marks, frame } = heatMap(
    jobs,
    selection,
    ID,
    sizeClasses(jobs, MAX_SIZES),
    lengths,
  );
  const members = jobs.memo(cellOf, "members", () => membersOf(cellOf, marks.length));
  const cells = marks.map((mark, cell) => {
    const rows = members[cell];
    const waits = knownAt(jobs.numbers("wait"), rows, mask);
    const value = quantile(waits, 0.5);
    const text =
      waits.length > 0
        ? [
            formatDuration(
              value > MINUTE && value < HOUR ? MINUTE * Math.round(value / MINUTE) : value,
            ),
            formatNumber(waits.length),
          ]
        : undefined;
    return { ...mark, value, jobs: waits.length, text };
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
    missing: ["wait", "processors", field].map((name) => missingNote(jobs, name)).find(Boolean),
  };
}

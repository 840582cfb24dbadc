import { bandAxis, linearAxis } from "../../figures/charts/axes";
import { barLayers, missingNote } from "../../figures/charts/histogram";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure } from "../../figures/figure";
import { tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { groupingOf, largestFirst } from "../../trace/classes";
import { inSentence } from "../../trace/format";
import { groupingFields } from "../../trace/grouping-names";
import { hasHours, hoursOf, type Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";

const MAX_BARS = 8;

export function topClassesFigure(
  jobs: Jobs,
  selection: Selection,
  by: string,
  resource: Resource,
): Figure {
  const missing = groupingFields(by)
    .map((field) => missingNote(jobs, field))
    .find(Boolean);
  const { column, name, pick } = missing
    ? { column: jobs.texts(by), name: String, pick: String }
    : groupingOf(jobs, by);
  const weights = hasHours(jobs, resource) ? hoursOf(jobs, resource) : undefined;
  const measure = weights ? resource.hoursLabel : "Jobs";
  const usage = (rowSet?: RowSet) => tallyOf(rowSet, column.codes, column.texts.length, weights);
  const top = largestFirst(usage(selection.rows(by))).slice(0, MAX_BARS);
  const names = top.map((code) => name(code));
  const bins = top.map((code, i) => ({
    from: i,
    to: i + 1,
    note: [names[i]],
    select: pick(code),
  }));
  const layers = barLayers(selectionSubsets(selection, by), "y", bins, ({ rowSet }) => {
    const sums = usage(rowSet);
    return top.map((code) => sums[code]);
  });
  return {
    id: "top",
    source: by,
    title: `${measure} by ${inSentence(column.label)}`,
    hint:
      column.texts.length > MAX_BARS
        ? `The top ${MAX_BARS} by ${inSentence(measure)}`
        : `${measure} of each, largest first`,
    tip: "Click to select",
    clock: jobs.clock,
    x: linearAxis(
      measure,
      "number",
      layers[0].marks.map(({ value }) => value),
    ),
    y: { ...bandAxis(column.label, names, "down"), from: MAX_BARS },
    layers,
    missing: missing ?? (top.length ? undefined : "No selected job has a value for this field."),
  };
}

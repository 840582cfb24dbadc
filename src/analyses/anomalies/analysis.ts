import type { RunView } from "../../contracts/analysis";
import { CLASS_SOURCE, smallMultiples } from "../../figures/charts/small-multiples";
import { deferredIfSelected, type Viewport } from "../../figures/presentation";
import { tablesCalled } from "../../figures/table";
import { tallyOf } from "../../query/aggregates";
import { classesOf, largestFirst } from "../../trace/classes";
import { chooseAnomalies, exclusionOf } from "./choice";
import { closeUp, effectTable } from "./close-up";
import type { AnomaliesParameters } from "./declaration";
import type { Anomalies } from "./run";

export { run } from "./run";

export function present([view]: RunView<AnomaliesParameters, Anomalies>[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = view;
  const { anomalies: ranked } = tablesCalled(result.tables, "anomalies");
  const { listed, chosen, inCloseUp, inMultiples, menu, hint, pickedJobs } = chooseAnomalies(
    view,
    viewport,
  );
  const codes = new Set(inMultiples.flatMap(({ code }) => code ?? []));
  const options = {
    jobs,
    selection,
    classes: classesOf(jobs, parameters.by, parameters.resource),
    shifts: result.columns.shift.values,
  };
  const { column } = options.classes;
  const others = selection.rows(CLASS_SOURCE);
  const largest = largestFirst(tallyOf(others, column.codes, column.texts.length));
  // A pinned class is drawn even if this search finds nothing in it.
  if (codes.size === 0 || viewport.only || viewport.seek)
    for (const code of largest) codes.add(code);
  const { pairs, pages } = smallMultiples(options, [...codes], viewport);
  const list = deferredIfSelected(selection, () => ({
    ...ranked,
    hint: hint ?? ranked.hint,
    tip: "Click one to zoom to it",
    // The sentence gives the effect.
    columns: ranked.columns.filter(({ key }) => !["figure", "effect", "partOf"].includes(key)),
    rows: listed.map(({ rank }) => ranked.rows[rank - 1]),
    picks: { source: CLASS_SOURCE, expressions: listed.map(({ pick }) => pick) },
  }));
  const withJobs = chosen.filter(({ kind }) => kind !== "gap");
  const measured = pickedJobs ? [pickedJobs] : withJobs;
  return {
    tables: {
      list,
      effect: measured.length > 0 ? () => effectTable(view, measured, viewport) : undefined,
    },
    figures: { closeUp: inCloseUp && closeUp(view, inCloseUp, viewport), classes: pairs },
    pages,
    menus: [menu],
    exclusion: withJobs.length > 0 ? exclusionOf(withJobs, selection) : undefined,
  };
}

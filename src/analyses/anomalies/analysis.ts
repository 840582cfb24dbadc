import type { RunView } from "../../contracts/analysis";
import { CLASS_SOURCE, multiples } from "../../figures/charts/small-multiples";
import type { Viewport } from "../../figures/presentation";
import { tablesCalled } from "../../figures/table";
import { tally } from "../../math/bins";
import { classesOf, largestFirst } from "../../trace/classes";
import { chooseAnomalies, exclusionOf } from "./choice";
import { closeUp, effectTable } from "./close-up";
import type { AnomaliesParameters } from "./declaration";
import type { Anomalies } from "./run";

export { run } from "./run";

export function present([shown]: RunView<AnomaliesParameters, Anomalies>[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = shown;
  const { anomalies: ranked } = tablesCalled(result.tables, "anomalies");
  const { listed, chosen, inCloseUp, inMultiples, menu } = chooseAnomalies(shown, viewport);
  const codes = new Set(inMultiples.flatMap(({ code }) => code ?? []));
  const of = {
    jobs,
    selection,
    classes: classesOf(jobs, parameters.by),
    shifts: result.columns.shift.values,
  };
  const { column } = of.classes;
  const others = selection.ignoring(CLASS_SOURCE);
  const largest = largestFirst(tally(column.codes, column.texts.length, others));
  const { pairs, pages } = multiples(of, codes.size > 0 ? [...codes] : largest, viewport);
  const list = {
    ...ranked,
    tip: "Click one to zoom to it",
    rows: listed.map(({ rank }) => ranked.rows[rank - 1]),
    picks: { source: CLASS_SOURCE, expressions: listed.map(({ pick }) => pick) },
  };
  const withJobs = chosen.filter(({ kind }) => kind !== "gap");
  return {
    tables: { list, effect: withJobs.length > 0 ? effectTable(shown, withJobs) : undefined },
    figures: { closeUp: inCloseUp && closeUp(shown, inCloseUp, viewport), classes: pairs },
    pages,
    menus: [menu],
    exclusion: withJobs.length > 0 ? exclusionOf(withJobs, selection) : undefined,
  };
}

import { tally } from "../../math/bins";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import { picksOf } from "../../trace/expression/compose";
import { anomalyPick } from "../charts/anomaly-marks";
import { classesOf, largestFirst } from "../groups/classes";
import { CLASS_SOURCE, multiples } from "../groups/multiples";
import { closeUp, effectTable } from "./close-up";
import type { AnomaliesParameters } from "./declaration";
import type { Anomalies } from "./run";

export function present(
  [shown]: Shown<AnomaliesParameters, Anomalies>[],
  viewport: Viewport,
): Presentation {
  const { label, jobs, selection, parameters, result } = shown;
  const ranked = result.tables[result.tables.length - 1];
  const others = selection.ignoring(CLASS_SOURCE);
  const listed = result.model
    .map((finding, i) => ({
      finding,
      row: ranked.rows[i],
      pick: anomalyPick(label, finding),
    }))
    .filter(({ finding }) => !others || finding.rows.some((row) => others[row]));
  const picked = picksOf(selection.expressionOf(CLASS_SOURCE)).at(-1);
  const focus = listed.find(({ pick }) => pick === picked) ?? listed.at(0);
  const codes = new Set(listed.flatMap(({ finding }) => finding.code ?? []));
  const of = {
    jobs,
    selection,
    classes: classesOf(jobs, parameters.by),
    shifts: result.columns.shift.values,
  };
  const { column } = of.classes;
  const largest = largestFirst(tally(column.codes, column.texts.length, others));
  const { figures, pages } = multiples(of, codes.size > 0 ? [...codes] : largest, viewport);
  const list = {
    ...ranked,
    tip: "Click one to zoom to it",
    rows: listed.map(({ row }) => row),
    picks: { source: CLASS_SOURCE, expressions: listed.map(({ pick }) => pick) },
  };
  const holdsJobs = focus && focus.finding.kind !== "gap";
  return {
    stats: [],
    tables: [list, ...(holdsJobs ? [effectTable(shown, focus.finding, focus.pick)] : [])],
    figures: [...(focus ? [closeUp(shown, focus.finding, viewport)] : []), ...figures],
    pages,
  };
}

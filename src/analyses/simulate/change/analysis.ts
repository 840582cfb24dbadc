import { sort } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import { bandAxis, signedAxis } from "../../../figures/charts/axes";
import type { Figure, LayerOf } from "../../../figures/figure";
import { tablesCalled } from "../../../figures/table";
import { amongRows, type RowSet, unsliced } from "../../../query/row-set";
import { counted, formatDuration, formatValue, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { withVerdict } from "../on-nodes/fidelity";
import type { ChangeParameters } from "./declaration";
import { effectsBy, effectsTable, groupingsIn } from "./effects";
import type { ChangeModel } from "./run";

export { run } from "./run";

const MOST_DRAWN = 12;
const OUTCOMES = [
  { outcome: "gains", name: "Waits less", colour: 1 },
  { outcome: "loses", name: "Waits longer", colour: 0 },
  { outcome: "no clear change", name: "No clear change", colour: "all" },
] as const;

export function present([{ jobs, selection, result }]: RunView<ChangeParameters, ChangeModel>[]) {
  const { model, tables } = result;
  const selected = (source: string) => amongRows(unsliced(selection.rows(source)), model.rows);
  return {
    menus: [{ name: "examples", label: "Add a change", value: "", choices: model.examples }],
    figures: {
      effects: groupingsIn(jobs).map((by) =>
        withVerdict(effectsFigure(jobs, model, by, selected(by)), model.verdict),
      ),
    },
    tables: {
      ...tablesCalled(tables, "findings"),
      effects: withVerdict(effectsTable(jobs, model, selected("effects")), model.verdict),
      configuration: tables.find(({ id }) => id === "configuration"),
    },
  };
}

function effectsFigure(jobs: Jobs, model: ChangeModel, by: string, selected?: RowSet): Figure {
  const all = effectsBy(jobs, model, by, selected);
  const drawn = sort(all.slice(0, MOST_DRAWN), ({ difference }) => difference).map((each, row) => ({
    ...each,
    row,
  }));
  const signed = (value: number) => formatValue(value, "duration", jobs.clock);
  const points = OUTCOMES.map(
    ({ outcome, name, colour }): LayerOf<"points"> => ({
      kind: "points",
      radius: 5,
      name,
      colour,
      marks: drawn
        .filter((each) => each.outcome === outcome)
        .map(({ row, difference, select, ...each }) => ({
          x: difference,
          y: row + 0.5,
          values: [{ name: "Difference", text: signed(difference) }],
          select,
          note: [
            each.name,
            `${formatDuration(each.before)} to ${formatDuration(each.after)}, over ${counted(each.count, "job")}`,
            `95% interval of the difference: ${signed(each.low)} to ${signed(each.high)}`,
          ],
        })),
    }),
  );
  const intervals = drawn
    .filter(({ low, high }) => low < high)
    .map(({ row, difference, low, high }) => ({ row, x: difference, low, high }));
  const ends = drawn.flatMap(({ difference, low, high }) => [difference, low || 0, high || 0]);
  return {
    id: `effects-by-${by}`,
    source: by,
    title: `Change in mean wait by ${inSentence(jobs.label(by))}`,
    hint: `Changed − unchanged, with 95% intervals${all.length > drawn.length ? `, for the ${drawn.length} whose total wait changes most` : ""}`,
    tip: "Click one to select its jobs",
    clock: jobs.clock,
    x: signedAxis("Difference in mean wait", "duration", ends),
    y: bandAxis(
      jobs.label(by),
      drawn.map(({ name }) => name),
      "down",
    ),
    layers: [
      {
        kind: "line",
        guide: true,
        name: "No change",
        colour: "ink",
        marks: [0.5, drawn.length - 0.5].map((y) => ({ x: 0, y })),
      },
      { kind: "whiskers", name: "95% interval", colour: "ink", marks: intervals },
      ...points.filter(({ marks }) => marks.length > 0),
    ],
    legend: true,
    missing: drawn.length > 0 ? undefined : "None of the selected jobs was replayed.",
  };
}

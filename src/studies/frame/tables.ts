import type { Parameters } from "../../contracts/analysis";
import { parametersOf } from "../../contracts/parameters";
import { columnsOf, type Row, type Table } from "../../figures/table";
import type { Clock } from "../../math/calendar";
import type { Cell } from "../../trace/columns";
import { counted, formatValue } from "../../trace/format";
import type { Scores } from "./scores";
import type { Setting } from "./settings";
import type { StudyFrame } from "./study";
import type { Swept } from "./verdict";

const meansOf = (scores: Scores, id: string): Row =>
  Object.fromEntries(Object.keys(scores.metrics).map((key) => [key, scores.mean(key, id)]));

export function policiesTable(scores: Scores, clock: Clock): Table {
  return {
    id: "policies",
    title: "Method and baselines",
    hint: scores.repeats > 1 ? `Means of ${counted(scores.repeats, "repeat")}` : undefined,
    clock,
    sortable: true,
    columns: [
      ...columnsOf({ policy: ["Policy", "text"], role: ["Role", "text"] }),
      ...scores.columns,
    ],
    rows: scores.policies.map(({ id, name, role }) => ({
      policy: name,
      role,
      ...meansOf(scores, id),
    })),
    colours: scores.policies.map(({ colour }) => colour),
  };
}

export function intervalsTable(scores: Scores, clock: Clock): Table {
  return {
    id: "intervals",
    title: "Confidence intervals",
    hint: "The 95% confidence interval of each mean, from Student's t. Times are in seconds, and shares run from 0 to 1",
    clock,
    columns: columnsOf({
      policy: ["Policy", "text"],
      metric: ["Metric", "text"],
      mean: ["Mean", "number"],
      low: ["Lower limit", "number"],
      high: ["Upper limit", "number"],
    }),
    rows: Object.keys(scores.metrics).flatMap((metric) =>
      scores.policies.map(({ id, name }) => ({
        policy: name,
        metric,
        ...scores.interval(metric, id),
      })),
    ),
  };
}

export function sweepTable({ parameter, points }: Swept, clock: Clock): Table {
  const runs = points.flatMap((point) => point.scores.policies.map((each) => ({ ...point, each })));
  return {
    id: "sweep",
    title: "Sweep",
    clock,
    sortable: true,
    columns: [
      ...columnsOf({
        policy: ["Policy", "text"],
        value: [parameter.label, parameter.unit ?? "number"],
      }),
      ...points[0].scores.columns,
    ],
    rows: runs.map(({ value, scores, each }) => ({
      policy: each.name,
      value,
      ...meansOf(scores, each.id),
    })),
    colours: runs.map(({ each }) => each.colour),
  };
}

/** Where the data come from, and then every assumption that is set. */
export function inputsTable(
  { declaration, assumptions }: StudyFrame,
  { sources, unused }: Pick<Setting, "sources" | "unused">,
  parameters: Parameters,
  clock: Clock,
): Table {
  const assumed = parametersOf(declaration)
    .filter(
      ({ name }) =>
        unused.includes(name) || (assumptions.includes(name) && parameters[name] !== undefined),
    )
    .map(({ name, label, unit = "number", names }) => ({
      input: label,
      standing: unused.includes(name) ? "unused" : "assumed",
      detail:
        names?.[String(parameters[name])] ?? formatValue(parameters[name] as Cell, unit, clock),
      parameter: name,
    }));
  return {
    id: "inputs",
    title: "Inputs",
    clock,
    columns: columnsOf({
      input: ["Input", "text"],
      standing: ["Status", "text"],
      parameter: ["Parameter", "text"],
      detail: ["Description", "text"],
    }),
    rows: [...sources.map((source) => ({ ...source, parameter: null })), ...assumed],
  };
}

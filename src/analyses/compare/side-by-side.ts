import type { Table } from "../../figures/table";
import { DAY } from "../../math/calendar";
import { quantileOf } from "../../math/distribution";
import { totals } from "../../math/statistics";
import { sumOf, tallyOf } from "../../query/aggregates";
import { unsliced } from "../../query/row-set";
import type { Unit } from "../../trace/columns";
import { capitalised, formatValue, inSentence } from "../../trace/format";
import { hoursOf } from "../../trace/jobs";
import type { Comparison } from "./comparison";
import { distributionsOf, mainFields, numericField } from "./fields";
import type { Side } from "./sides";
import { sizeOf } from "./sides";

const HEADLINE = /^(jobs|users|\w+Hours|median(?!RequestedTime|Slowdown)\w+)$/;

interface Statistic {
  key: string;
  label: string;
  unit: Unit;
  /** One for each side. */
  values: number[];
}

/** The statistics that are known for at least one side. */
function statisticsOf({ sides, resource }: Comparison): Statistic[] {
  const each = (
    key: string,
    label: string,
    unit: Unit,
    measure: (side: Side, i: number) => number,
  ) => ({
    key,
    label,
    unit,
    values: sides.map(measure),
  });
  const totalsOf = ({ jobs, rows }: Side, field: string) =>
    sumOf(unsliced(rows), jobs.values(field));
  const countsOf = ({ jobs, rows }: Side, field: string) =>
    tallyOf(rows, jobs.texts(field).codes, jobs.texts(field).texts.length);
  const completed = (side: Side) => {
    const counts = countsOf(side, "status");
    const of = (status: string) => counts[side.jobs.texts("status").texts.indexOf(status)] ?? 0;
    return of("completed") / (totals(counts).sum - of("running") - of("pending"));
  };
  const summaries = mainFields(resource).flatMap((key) => {
    const { label, unit } = numericField(sides, key);
    const distributions = distributionsOf(sides, key);
    const [name, words] = [capitalised(key), inSentence(label)];
    const measured = unit === "count" ? "number" : unit;
    return [
      each(`median${name}`, `Median ${words}`, measured, (_, i) =>
        quantileOf(distributions[i], 0.5),
      ),
      each(`mean${name}`, `Mean ${words}`, measured, (side) => totalsOf(side, key).mean),
      each(`p95${name}`, `95th percentile ${words}`, measured, (_, i) =>
        quantileOf(distributions[i], 0.95),
      ),
    ];
  });
  return [
    each("jobs", "Jobs", "count", sizeOf),
    each("seconds", "Time covered", "duration", ({ seconds }) => seconds || NaN),
    each("jobsPerDay", "Jobs a day", "number", (side) =>
      side.seconds && side.seconds > 1 ? (DAY * (side.arrivals ?? NaN)) / side.seconds : NaN,
    ),
    each("users", "Users", "count", (side) =>
      side.jobs.has("user") ? countsOf(side, "user").filter(Boolean).length : NaN,
    ),
    each(
      resource.hours,
      resource.hoursLabel,
      "number",
      ({ jobs, rows }) => sumOf(unsliced(rows), hoursOf(jobs, resource)).sum,
    ),
    each("completed", "Completed, of those ended", "share", completed),
    ...summaries,
  ].filter(({ values }) => !values.every(Number.isNaN));
}

/**
 * For scripts: one row of unrounded numbers per side. Only JSON output includes every statistic.
 */
export function sidesTable(comparison: Comparison): Table {
  const statistics = statisticsOf(comparison);
  return {
    id: "sides",
    title: "Sides",
    clock: comparison.sides[0].jobs.clock,
    columns: [
      { key: "side", label: "Side", unit: "text" },
      ...statistics.filter(({ key }) => HEADLINE.test(key)).map(({ values, ...column }) => column),
    ],
    rows: comparison.sides.map(({ name }, i) => ({
      side: name,
      ...Object.fromEntries(
        statistics.map(({ key, values }) => [key, Number.isNaN(values[i]) ? null : values[i]]),
      ),
    })),
  };
}

/** For reading: a column for each side. Its cells are text, since each row has a unit of its own. */
export function sideBySideTable(comparison: Comparison): Table {
  const { sides } = comparison;
  const { clock } = sides[0].jobs;
  const hasRatio = sides.length === 2;
  const [over, under] = comparison.between === "selection" ? [0, 1] : [1, 0];
  const ratioOf = (values: number[]) => values[over] / values[under];
  return {
    id: "side-by-side",
    title: "Side by side",
    hint: hasRatio
      ? `The ratio is ${sides[over].phrase} divided by ${sides[under].phrase}`
      : "Each statistic covers the jobs whose value is known",
    clock,
    columns: [
      { key: "statistic", label: "Statistic", unit: "text" },
      ...sides.map(({ name }, i) => ({
        key: `side${i + 1}`,
        label: name,
        unit: "identifier" as const,
      })),
      ...(hasRatio ? [{ key: "ratio", label: "Ratio", unit: "ratio" as const }] : []),
    ],
    rows: statisticsOf(comparison).map(({ label, unit, values }) => ({
      statistic: label,
      ...Object.fromEntries(
        values.map((value, i) => [`side${i + 1}`, formatValue(value, unit, clock)]),
      ),
      ...(hasRatio && {
        ratio: Number.isFinite(ratioOf(values)) ? ratioOf(values) : null,
      }),
    })),
  };
}

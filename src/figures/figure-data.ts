import type { Clock } from "../math/calendar";
import type { Cell } from "../trace/columns";
import { csvLines } from "../trace/csv-lines";
import { formatTime } from "../trace/format";
import { type Axis, type Figure, type Items, type Layer, SPREAD_PARTS } from "./figure";
import type { Table, TableColumn } from "./table";

const ROWS_PER_CHUNK = 10_000;
const UNIT_SUFFIXES: Partial<Record<TableColumn["unit"], string>> = {
  time: " (s)",
  duration: " (s)",
  mebibytes: " (MiB)",
};

/** A column of `Items`. A number is an index into `Items.more`. */
export type ItemsColumn = Exclude<keyof Items, "jobTexts" | "more"> | number;

const valuesOf = (items: Items, part: ItemsColumn) =>
  typeof part === "number" ? items.more?.[part].values : items[part];

export interface DataColumn extends TableColumn {
  part: ItemsColumn;
  bands?: string[];
}

/** What a figure draws: a row for each mark, with its layer's name as the series. */
export interface FigureData {
  clock: Clock;
  stamp?: string;
  columns: DataColumn[];
  series: { name: string; items: Items }[];
}

export function figureData({ x, y, layers, clock, stamp }: Figure): FigureData {
  // A curve and its points are one series.
  const distinct = layers
    .filter((layer) => !isTextOnly(layer))
    .filter((layer, _, all) => layer === all.find(({ name }) => name === layer.name));
  const series = distinct.map((layer) => ({
    name: layer.name,
    items: layer.items ?? itemsOf(layer, x),
  }));
  const has = (part: ItemsColumn) => series.some(({ items }) => valuesOf(items, part));
  const column = (
    part: ItemsColumn,
    label: string,
    unit: TableColumn["unit"],
    bands?: string[],
  ): DataColumn[] =>
    has(part) ? [{ part, key: label + (UNIT_SUFFIXES[unit] ?? ""), label, unit, bands }] : [];
  const along = (part: "x" | "y", { label, unit, bands }: Axis) => {
    if (bands) return column(part, label, "text", bands);
    if (!has(`${part}To`)) return column(part, label, unit);
    return [...column(part, `${label} from`, unit), ...column(`${part}To`, `${label} to`, unit)];
  };
  const more = series.find(({ items }) => items.more)?.items.more ?? [];
  const columns = [
    ...column(
      "job",
      "Job",
      "identifier",
      series.find(({ items }) => items.jobTexts)?.items.jobTexts,
    ),
    ...along("x", x),
    ...along("y", y),
    ...more.flatMap(({ label, unit }, i) => column(i, label, unit)),
  ];
  // Both axes may show the same field.
  const keys = columns.map(({ key }) => key);
  for (const [i, each] of columns.entries())
    if (keys.indexOf(each.key) < i) each.key += ` (${each.part})`;
  return { clock, stamp, columns, series };
}

export const isTextOnly = (layer: Layer) => layer.kind === "points" && layer.radius === 0;

function itemsOf(layer: Layer, { unit }: Axis): Items {
  const of = <M>(marks: M[], key: keyof M) => Float64Array.from(marks, (mark) => Number(mark[key]));
  switch (layer.kind) {
    case "bars": {
      const [from, to, value] = (["from", "to", "value"] as const).map((key) =>
        of(layer.marks, key),
      );
      return layer.along === "x" ? { x: from, xTo: to, y: value } : { x: value, y: from, yTo: to };
    }
    case "line":
    case "points":
      return { x: of(layer.marks, "x"), y: of(layer.marks, "y") };
    case "band":
      return { x: of(layer.marks, "x"), y: of(layer.marks, "low"), yTo: of(layer.marks, "high") };
    case "markers":
      return { x: of(layer.marks, "x") };
    case "spreads": {
      const at = (i: number) => Float64Array.from(layer.marks, ({ quantiles }) => quantiles[i]);
      const more = Object.keys(SPREAD_PARTS).map((label, i) => ({ label, unit, values: at(i) }));
      return { x: at(2), y: of(layer.marks, "row"), more };
    }
    case "whiskers": {
      const more = (["low", "high"] as const).map((end) => ({
        label: `Interval ${end === "low" ? "from" : "to"}`,
        unit,
        values: of(layer.marks, end),
      }));
      return { x: of(layer.marks, "x"), y: of(layer.marks, "row"), more };
    }
    case "heat": {
      const counts = { label: "Jobs", unit: "count" as const, values: of(layer.marks, "jobs") };
      return {
        x: of(layer.marks, "column"),
        y: of(layer.marks, "row"),
        more: [
          { ...layer.measure, values: of(layer.marks, "value") },
          ...(layer.marks[0]?.jobs === undefined ? [] : [counts]),
        ],
      };
    }
    default:
      throw new Error(`The ${layer.kind} of ${layer.name} came without their items.`);
  }
}

function* rowsOf({ columns, series }: FigureData): Iterable<Cell[]> {
  for (const { name, items } of series) {
    for (let i = 0; i < items.x.length; i++) {
      const cells = columns.map(({ part, bands }) => {
        const value = valuesOf(items, part)?.[i] ?? NaN;
        return Number.isNaN(value) ? null : (bands?.[Math.floor(value)] ?? value);
      });
      yield [name, ...cells];
    }
  }
}

/**
 * Yields CSV in chunks, since a scatter has a row per job. If the log has dates, a further column
 * gives the first time column as a date. Any stamp comes last.
 */
export function* dataCsv(data: FigureData): Iterable<string> {
  const { columns, clock, stamp } = data;
  const dated = clock.origin === null ? -1 : columns.findIndex(({ unit }) => unit === "time");
  const dateHeading = dated < 0 ? [] : [`${columns[dated].label} (${clock.zone})`];
  const headings = ["Series", ...columns.map(({ key }) => key), ...dateHeading];
  let chunk: Cell[][] = [stamp ? [...headings, "Note"] : headings];
  for (const row of rowsOf(data)) {
    if (dated >= 0) row.push(formatTime(Number(row[dated + 1]), clock, true));
    if (stamp) row.push(stamp);
    if (chunk.push(row) < ROWS_PER_CHUNK) continue;
    yield csvLines(chunk);
    chunk = [];
  }
  if (chunk.length > 0) yield csvLines(chunk);
}

/** The first rows, and how many there are in all. */
export function dataTable(figure: Figure, mostRows: number): Table & { total: number } {
  const data = figureData(figure);
  const columns: TableColumn[] = [
    { key: "Series", label: "Series", unit: "text" },
    ...data.columns,
  ];
  const rows: Table["rows"] = [];
  for (const cells of rowsOf(data)) {
    if (rows.push(Object.fromEntries(columns.map(({ key }, i) => [key, cells[i]]))) === mostRows)
      break;
  }
  const total = data.series.reduce((sum, { items }) => sum + items.x.length, 0);
  return { id: figure.id, title: figure.title, clock: figure.clock, columns, rows, total };
}

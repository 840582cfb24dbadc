import { csvLines } from "../trace/csv-lines";
import type { Axis, Figure, Items, Layer } from "./figure";
import type { Cell, Table, TableColumn } from "./table";

const ROWS_A_PIECE = 10_000;

export interface DataColumn extends TableColumn {
  part: keyof Items;
  bands?: string[];
}

/** What a figure draws: a row for each mark, with its layer's name as the series. */
export interface FigureData {
  columns: DataColumn[];
  series: { name: string; items: Items }[];
}

export function figureData({ x, y, layers }: Figure): FigureData {
  // A curve and its points are one series.
  const distinct = layers.filter(
    (layer) => layer === layers.find(({ name }) => name === layer.name),
  );
  const series = distinct.map((layer) => ({
    name: layer.name,
    items: layer.items ?? itemsOf(layer),
  }));
  const has = (part: keyof Items) => series.some(({ items }) => items[part]);
  const column = (
    part: keyof Items,
    label: string,
    unit: TableColumn["unit"],
    bands?: string[],
  ): DataColumn[] => (has(part) ? [{ part, key: label, label, unit, bands }] : []);
  const along = (part: "x" | "y", { label, unit, bands }: Axis) => {
    if (bands) return column(part, label, "text", bands);
    if (!has(`${part}To`)) return column(part, label, unit);
    return [...column(part, `${label} from`, unit), ...column(`${part}To`, `${label} to`, unit)];
  };
  const columns = [
    ...column("job", "Job", "identifier"),
    ...along("x", x),
    ...along("y", y),
    ...column("count", "Jobs", "count"),
  ];
  return { columns, series };
}

function itemsOf(layer: Layer): Items {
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
    case "markers":
      return { x: of(layer.marks, "x") };
    case "heat":
      return {
        x: of(layer.marks, "column"),
        y: of(layer.marks, "row"),
        count: of(layer.marks, "value"),
      };
    default:
      throw new Error(`The ${layer.kind} of ${layer.name} came without their items.`);
  }
}

function* rowsOf({ columns, series }: FigureData): Iterable<Cell[]> {
  for (const { name, items } of series) {
    for (let i = 0; i < items.x.length; i++) {
      const cells = columns.map(({ part, bands }) => {
        const value = items[part]?.[i] ?? NaN;
        return Number.isNaN(value) ? null : (bands?.[value] ?? value);
      });
      yield [name, ...cells];
    }
  }
}

/** In pieces, since a scatter has a row for each job. */
export function* dataCsv(data: FigureData): Iterable<string> {
  let piece: Cell[][] = [["Series", ...data.columns.map(({ key }) => key)]];
  for (const row of rowsOf(data)) {
    if (piece.push(row) < ROWS_A_PIECE) continue;
    yield csvLines(piece);
    piece = [];
  }
  if (piece.length > 0) yield csvLines(piece);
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

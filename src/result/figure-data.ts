import type { Axis, Figure, Layer } from "./figure";
import type { Row, Table, TableColumn } from "./table";

/** What a figure draws, a row for each mark, with its layer's name as the series. */
export function figureData(figure: Figure): Table {
  const { id, title, clock, data } = figure;
  if (data) {
    const rowAt = (i: number) =>
      Object.fromEntries(data.map(({ label, values }) => [label, values[i]]));
    const columns = data.map(({ label, unit }) => ({ key: label, label, unit }));
    return { id, title, clock, columns, rows: Array.from(data[0].values.keys(), rowAt) };
  }
  const columns = new Map<string, TableColumn>();
  const column = (label: string, unit: TableColumn["unit"]) => {
    columns.set(label, { key: label, label, unit });
    return label;
  };
  const series = column("Series", "text");
  const rows = figure.layers.flatMap((layer) =>
    rowsOf(layer, figure, column).map((row) => ({ [series]: layer.name, ...row })),
  );
  return { id, title, clock, columns: [...columns.values()], rows };
}

type Declare = (label: string, unit: TableColumn["unit"]) => string;

function rowsOf(layer: Layer, { x, y }: Figure, column: Declare): Row[] {
  const at = (axis: Axis, value: number): Row =>
    axis.bands
      ? { [column(axis.label, "text")]: axis.bands[Math.floor(value)] }
      : { [column(axis.label, axis.unit)]: value };
  const between = (axis: Axis, from: number, to: number): Row =>
    axis.bands
      ? at(axis, from)
      : {
          [column(`${axis.label} from`, axis.unit)]: from,
          [column(`${axis.label} to`, axis.unit)]: to,
        };

  switch (layer.kind) {
    case "bars": {
      const [along, across] = layer.along === "x" ? [x, y] : [y, x];
      return layer.marks.map((bar) => ({
        ...between(along, bar.from, bar.to),
        ...at(across, bar.value),
      }));
    }
    case "line":
      return layer.guide
        ? []
        : layer.marks.map((point) => ({ ...at(x, point.x), ...at(y, point.y) }));
    case "points":
      return layer.marks.map((point) => ({ ...at(x, point.x), ...at(y, point.y) }));
    case "markers":
      return layer.marks.map((marker) => at(x, marker.x));
    case "boxes":
      return layer.marks.map((box) => ({
        ...between(x, box.left, box.right),
        ...between(y, box.bottom, box.top),
      }));
    case "heat":
      return layer.marks.map((cell) => ({
        ...at(x, cell.column),
        ...at(y, cell.row),
        [column("Jobs", "count")]: cell.value,
      }));
    case "grid":
      return []; // A dense figure names its data, in `jobRows` or `data`.
  }
}

import { greatest, least } from "d3-array";
import {
  type Axis,
  type Colour,
  type Figure,
  type Grid,
  type Layer,
  type LayerOf,
  type Mark,
  type Point,
  SPREAD_PARTS,
} from "../figures/figure";
import { edgeOn, valueAt } from "../figures/scale";
import { formatNumber, formatValue } from "../trace/format";
import { basesOf } from "./bars-and-boxes";
import { projection } from "./geometry";
import type { Plot } from "./layout";

export interface Pixel {
  x: number;
  y: number;
}

/** What lies at a spot of a figure: the content of its tooltip, and what a click there does. */
export interface Reading extends Mark, Pick<Point, "set"> {
  at: Pixel;
  values: { name: string; text: string; colour?: Colour }[];
}

const REACH = 6;

const ofKind = <Kind extends Layer["kind"]>(figure: Figure, kind: Kind) =>
  figure.layers.filter((layer): layer is LayerOf<Kind> => layer.kind === kind);
const between = (value: number, a: number, b: number) =>
  value >= Math.min(a, b) && value <= Math.max(a, b);
const written = (figure: Figure, axis: Axis, value: number) =>
  formatValue(value, axis.unit, figure.clock);

type Probe = (figure: Figure, plot: Plot, at: Pixel) => Reading | undefined;

/** Small marks come first, or they could never be reached. */
export const probe: Probe = (figure, plot, at) =>
  [marker, point, box, heatCell, spread, bar, grids, lines].reduce<Reading | undefined>(
    (found, next) => found ?? next(figure, plot, at),
    undefined,
  );

function coordinates(figure: Figure, x: number, y: number) {
  if (figure.x.hidden) return [];
  return [
    { name: figure.x.label, text: written(figure, figure.x, x) },
    { name: figure.y.label, text: written(figure, figure.y, y) },
  ];
}

const marker: Probe = (figure, plot, at) => {
  const to = projection(figure, plot);
  const distance = ({ x }: { x: number }) => Math.abs(to.x(x) - at.x);
  const mark = least(
    ofKind(figure, "markers").flatMap(({ marks }) => marks),
    distance,
  );
  return mark && distance(mark) <= REACH / 2
    ? { ...mark, at: { ...at, x: to.x(mark.x) }, values: [] }
    : undefined;
};

const point: Probe = (figure, plot, at) => {
  const to = projection(figure, plot);
  const marks = ofKind(figure, "points").flatMap(({ radius, marks }) => (radius > 0 ? marks : []));
  // If points set parameters, take the nearest at any distance. On a count axis, compare x only.
  const isChoice = marks.some(({ set }) => set);
  const onACurve = isChoice && figure.x.unit === "count";
  const distance = ({ x, y }: Point) => Math.hypot(to.x(x) - at.x, onACurve ? 0 : to.y(y) - at.y);
  const mark = least(marks, distance);
  if (!mark || (!isChoice && distance(mark) > REACH)) return undefined;
  return {
    ...mark,
    at: { x: to.x(mark.x), y: to.y(mark.y) },
    values: mark.values ?? coordinates(figure, mark.x, mark.y),
  };
};

const box: Probe = (figure, plot, at) => {
  const to = projection(figure, plot);
  const mark = ofKind(figure, "boxes")
    .flatMap(({ marks }) => marks)
    .find(
      (each) =>
        between(at.x, to.x(each.left), to.x(each.right)) &&
        between(at.y, to.y(each.bottom), to.y(each.top)),
    );
  return mark && { ...mark, at, values: [] };
};

const heatCell: Probe = (figure, plot, at) => {
  const [layer] = ofKind(figure, "heat");
  const { x, y } = valuesAt(figure, plot, at);
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const mark = layer?.marks.find((each) => each.column === column && each.row === row);
  if (!mark) return undefined;
  const { label, unit } = layer.measure;
  const jobs = mark.jobs === undefined ? [] : [{ name: "Jobs", text: formatNumber(mark.jobs) }];
  return {
    ...mark,
    at,
    values: [{ name: label, text: formatValue(mark.value, unit, figure.clock) }, ...jobs],
  };
};

const spread: Probe = (figure, plot, at) => {
  const row = Math.floor(valuesAt(figure, plot, at).y);
  const mark = ofKind(figure, "spreads")
    .flatMap(({ marks }) => marks)
    .findLast((each) => each.row === row);
  const reading = (name: string, i: number) => ({
    name,
    text: written(figure, figure.x, mark?.quantiles[i] ?? NaN),
  });
  return mark && { ...mark, at, values: Object.keys(SPREAD_PARTS).map(reading) };
};

const bar: Probe = (figure, plot, at) => {
  const layers = ofKind(figure, "bars");
  if (layers.length === 0) return undefined;
  const { along, marks } = layers[0];
  const edge = projection(figure, plot, edgeOn)[along];
  const index = marks.findIndex(({ from, to }) => between(at[along], edge(from), edge(to)));
  if (index < 0) return undefined;
  const measure = along === "x" ? figure.y : figure.x;
  const values = layers.map(({ name, colour, marks }) => ({
    name: layers.length > 1 ? name : measure.label,
    colour,
    text: written(figure, measure, marks[index].value),
  }));
  const height = valuesAt(figure, plot, at)[along === "x" ? "y" : "x"];
  const under = layers.find((layer) => {
    const base = basesOf(layer, figure)?.[index];
    return base !== undefined && between(height, base, base + layer.marks[index].value);
  });
  return { ...(under ?? layers[0]).marks[index], at, values: values.reverse() };
};

const lines: Probe = (figure, plot, at) => {
  const to = projection(figure, plot);
  const nearest = ofKind(figure, "line").flatMap(({ name, colour, marks, guide }) => {
    const mark = least(marks, ({ x }) => Math.abs(to.x(x) - at.x));
    return mark && !guide ? [{ name, colour, mark }] : [];
  });
  if (nearest.length === 0) return undefined;
  const { mark } = nearest.findLast(({ mark }) => mark.note) ?? nearest[0];
  const { x, select, note = [written(figure, figure.x, x)] } = mark;
  const values = nearest.map(({ name, colour, mark }) => ({
    name,
    colour,
    text: written(figure, figure.y, mark.y),
  }));
  const intervals = ofKind(figure, "band").flatMap(({ name, marks }) => {
    const { low = NaN, high = NaN } = marks.find((each) => each.x === x) ?? {};
    const text = [low, high].map((end) => written(figure, figure.y, end)).join(" to ");
    return Number.isNaN(low) ? [] : [{ name, text }];
  });
  return { note, select, at: { ...at, x: to.x(x) }, values: [...values, ...intervals] };
};

const grids: Probe = (figure, plot, at) => {
  const layers = ofKind(figure, "grid");
  if (layers.length === 0) return undefined;
  const near = layers
    .filter(({ holds }) => holds === "counts")
    .map((layer) => ({ layer, count: countNear(layer, plot, at) }))
    .filter(({ count }) => count > 0);
  const counts = near.map(({ layer: { name, colour }, count }) => ({
    name: `${name}, near here`,
    colour,
    text: formatValue(count, "count", figure.clock),
  }));
  const { select, note } =
    greatest(
      near.filter(({ layer }) => layer.select),
      ({ count }) => count,
    )?.layer ?? {};
  const { x, y } = valuesAt(figure, plot, at);
  const target = layers
    .flatMap(({ targets = [] }) => targets)
    .find(({ from, to }) => between(y, from, to));
  if (target) {
    const time = { name: figure.x.label, text: written(figure, figure.x, x) };
    return { ...target, at, values: [time, ...counts.reverse()] };
  }
  const whole = (axis: Axis, value: number) => (axis.unit === "count" ? Math.ceil(value) : value);
  return {
    at,
    select,
    note,
    values: [...coordinates(figure, whole(figure.x, x), whole(figure.y, y)), ...counts.reverse()],
  };
};

function countNear({ columns, rows, values }: Grid, plot: Plot, at: Pixel): number {
  const column = Math.floor(((at.x - plot.left) / plot.width) * columns);
  const row = Math.floor((1 - (at.y - plot.top) / plot.height) * rows);
  let count = 0;
  for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
    for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++)
      count += values[y * columns + x];
  }
  return count;
}

export function valuesAt({ x, y }: Figure, plot: Plot, at: Pixel) {
  return {
    x: valueAt(x, (at.x - plot.left) / plot.width),
    y: valueAt(y, 1 - (at.y - plot.top) / plot.height),
  };
}

/** The spots that the arrow keys step through: the marks of the topmost layer that has any. */
export function keyboardStops(figure: Figure, plot: Plot): Pixel[] {
  const to = projection(figure, plot);
  const edge = projection(figure, plot, edgeOn);
  const middle = { x: plot.left + plot.width / 2, y: plot.top + plot.height / 2 };
  const spots = figure.layers.map((layer): Pixel[] => {
    switch (layer.kind) {
      case "bars":
        return layer.marks.map(({ from, to }) => ({
          ...middle,
          [layer.along]: (edge[layer.along](from) + edge[layer.along](to)) / 2,
        }));
      case "grid":
        return (layer.targets ?? []).map((target) => ({
          ...middle,
          y: to.y((target.from + target.to) / 2),
        }));
      case "heat":
        return layer.marks.map(({ column, row }) => ({
          x: to.x(column + 0.5),
          y: to.y(row + 0.5),
        }));
      case "boxes":
        return layer.marks.map(({ left, right, bottom, top }) => ({
          x: (to.x(Math.max(left, figure.x.from)) + to.x(Math.min(right, figure.x.to))) / 2,
          y: to.y((bottom + top) / 2),
        }));
      case "spreads":
        return layer.marks.map(({ row, quantiles }) => ({
          x: to.x(quantiles[2]),
          y: to.y(row + 0.5),
        }));
      case "markers":
        return layer.marks.map(({ x }) => ({ ...middle, x: to.x(x) }));
      case "line":
        return layer.guide ? [] : layer.marks.map(({ x }) => ({ ...middle, x: to.x(x) }));
      case "points":
        return layer.radius > 0 ? layer.marks.map(({ x, y }) => ({ x: to.x(x), y: to.y(y) })) : [];
      default:
        return [];
    }
  });
  return spots.findLast((each, i) => each.length > 1 && !figure.layers[i].uses) ?? spots.flat();
}

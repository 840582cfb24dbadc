import { range, ticks } from "d3-array";
import type { Axis, Camera, Layer } from "../../figures/figure";
import { placeOn } from "../../figures/scale";
import { type Clock, DAY, HOUR, MINUTE } from "../../math/calendar";
import { formatCompact, formatDay, formatValue } from "../../trace/format";

/** A position in a cube from −½ to ½: two floor coordinates, and then the height. */
export type Position = number[];

const RADIANS = Math.PI / 180;

/** A parallel projection, so vertical edges stay vertical. */
export function projectionOf([yaw, pitch]: Camera) {
  const [cosYaw, sinYaw] = [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS)];
  const [cosPitch, sinPitch] = [Math.cos(pitch * RADIANS), Math.sin(pitch * RADIANS)];
  const away = (u: number, v: number) => u * sinYaw + v * cosYaw;
  const across = (u: number, v: number) => u * cosYaw - v * sinYaw;
  const up = (u: number, v: number, w: number) => w * cosPitch + away(u, v) * sinPitch;
  return {
    across,
    up,
    project: ([u, v, w]: Position) => ({ x: across(u, v), y: up(u, v, w) }),
    nearness: ([u, v, w]: Position) => w * sinPitch - away(u, v) * cosPitch,
    /** The corner that is nearest to the eye. */
    front: [sinYaw > 0 ? -0.5 : 0.5, cosYaw > 0 ? -0.5 : 0.5, 0.5],
    /** The cube's greatest half-extent at any yaw, so that its size stays fixed as it rotates. */
    reach: { x: Math.SQRT1_2, y: 0.5 * cosPitch + Math.SQRT1_2 * Math.abs(sinPitch) },
  };
}

export type Projection = ReturnType<typeof projectionOf>;

const MAX_TICKS = 5;
const ROUND_DURATIONS = [1, MINUTE, HOUR, DAY, 100 * DAY];
/** Leaves a gap in a line. */
const BREAK = { x: NaN, y: NaN };

/** One of the cube's three axes. A tick's `at` runs from −½ to ½. */
export interface CubeAxis {
  title: string;
  ticks: { at: number; text: string }[];
}

export function cubeAxisOf(axis: Axis, clock: Clock): CubeAxis {
  const { label, from, to, unit, scale, zero } = axis;
  let values = ticks(from, to, unit === "time" ? 2 : 4);
  if (scale === "log") {
    const powers = range(Math.floor(Math.log10(from)), Math.log10(to) + 1).map((n) => 10 ** n);
    const round = unit === "duration" ? ROUND_DURATIONS : powers;
    const finer = round.flatMap((value) => [value, (unit === "duration" ? 10 : 3) * value]);
    const inside = [round, finer].map((all) => all.filter((each) => each >= from && each <= to));
    values = inside.find(({ length }) => length > 2) ?? values;
  }
  const stride = Math.ceil(values.length / MAX_TICKS);
  const write = (value: number) => {
    if (unit === "time") return formatDay(value, clock);
    return unit === "number" || value === 0
      ? formatCompact(value)
      : formatValue(value, unit, clock);
  };
  const kept = [...(zero ? [0] : []), ...values.filter((_, i) => i % stride === 0)];
  return {
    title: label,
    ticks: kept.map((value) => ({ at: placeOn(axis)(value) - 0.5, text: write(value) })),
  };
}

/** The floor and the two far walls, with grid lines at the ticks. */
export function boxLayers(cubeAxes: CubeAxis[], projection: Projection): Layer[] {
  const back = projection.front.map((side) => -side);
  const path = (positions: Position[]) => [...positions.map(projection.project), BREAK];
  /** The grid line at one position on an axis, across both far faces that contain the axis. */
  const gridLine = (axis: number, at: number) => {
    const bend = back.with(axis, at);
    const [one, other] = [(axis + 1) % 3, (axis + 2) % 3].map((next) =>
      bend.with(next, -back[next]),
    );
    return path([one, bend, other]);
  };
  const edges = cubeAxes.flatMap((_, axis) => [
    ...path([back, back.with(axis, -back[axis])]),
    ...gridLine(axis, -back[axis]),
  ]);
  const gridLines = cubeAxes.flatMap(({ ticks }, axis) =>
    ticks.flatMap(({ at }) => gridLine(axis, at)),
  );
  return [
    { kind: "line", name: "Rules", colour: "all", guide: true, marks: gridLines },
    { kind: "line", name: "Box", colour: "ink", guide: true, marks: edges },
  ];
}

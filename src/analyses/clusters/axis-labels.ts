import type { Axis, Layer, Point, Size } from "../../figures/figure";
import type { CubeAxis, Position, Projection } from "./cube";

/**
 * Sizes are in pixels. Printed figures use a pixel scale that gives letters about this size too.
 */
const LETTER: Size = { width: 6, height: 12 };
const MARGINS = { left: 46, right: 24, bottom: 34, top: 14 };
const GAP = 5;
const MIN_CUBE_PIXELS = 40;

/** The hidden 2-D axes, with margins for labels, and the pixels per side of the cube. */
export function frameOf({ reach }: Projection, { width, height }: Size) {
  const along = (label: string, half: number, room: number, before: number, after: number) => {
    const pixels = Math.max(room - before - after, MIN_CUBE_PIXELS) / (2 * half);
    const [from, to] = [-half - before / pixels, half + after / pixels];
    const axis: Axis = { label, unit: "number", scale: "linear", from, to, hidden: true };
    return { axis, pixels };
  };
  return {
    x: along("Across the view", reach.x, width, MARGINS.left, MARGINS.right),
    y: along("Up the view", reach.y, height, MARGINS.bottom, MARGINS.top),
  };
}

type Frame = ReturnType<typeof frameOf>;
type Text = Point & { text: string };

const halfWidthOf = (text: string) => (text.length * LETTER.width) / 2;

/**
 * Axis titles and tick labels, kept inside the plot. Titles come first, so they win any overlap.
 */
export function axisLabelsLayer(cubeAxes: CubeAxis[], projection: Projection, frame: Frame): Layer {
  const all = cubeAxes.flatMap(
    (cubeAxis, axis) => textsAlong(axis, cubeAxis, projection, frame) ?? [],
  );
  const inside = (at: number, { axis, pixels }: Frame["x"], half: number) =>
    Math.max(axis.from + half / pixels, Math.min(at / pixels, axis.to - half / pixels));
  const texts = [...all.map(({ title }) => title), ...all.flatMap(({ ticks }) => ticks)];
  const marks = texts.map(({ x, y, text }) => ({
    x: inside(x, frame.x, halfWidthOf(text)),
    y: inside(y, frame.y, LETTER.height / 2),
    text,
  }));
  return { kind: "points", name: "Axes", colour: "ink", radius: 0, marks };
}

/**
 * The floor's axes are labelled along its near edges, and the vertical axis beside the leftmost
 * edge.
 */
function textsAlong(
  axis: number,
  { title, ticks }: CubeAxis,
  projection: Projection,
  frame: Frame,
) {
  const { front, across } = projection;
  const inPixels = (position: Position): Point => {
    const { x, y } = projection.project(position);
    return { x: x * frame.x.pixels, y: y * frame.y.pixels };
  };
  const along = inPixels([0, 0, 0].with(axis, 1));
  // An axis that points at the viewer is too short to label.
  if (Math.hypot(along.x, along.y) < 2 * LETTER.height) return undefined;
  const isUpright = axis === 2;
  const toTheLeft = across(-front[0], front[1]) < 0 ? 1 : -1;
  const edge = isUpright ? [-toTheLeft * front[0], toTheLeft * front[1], 0] : front.with(2, -0.5);
  const outward = isUpright ? { x: -1, y: 0 } : normalTo(along, inPixels(edge.with(axis, 0)));
  const depthOf = (text: string) =>
    2 * halfWidthOf(text) * Math.abs(outward.x) + LETTER.height * Math.abs(outward.y);
  const placed = (at: number, text: string, beyond = 0): Text => {
    const { x, y } = inPixels(edge.with(axis, at));
    const away = beyond + GAP + depthOf(text) / 2;
    return { x: x + away * outward.x, y: y + away * outward.y, text };
  };
  const top = inPixels(edge.with(2, 0.5));
  return {
    title: isUpright
      ? { x: top.x - halfWidthOf(title), y: top.y + 2 * LETTER.height, text: title }
      : placed(0, title, Math.max(0, ...ticks.map(({ text }) => depthOf(text)))),
    ticks: ticks.map(({ at, text }) => placed(at, text)),
  };
}

/** At right angles to an edge, and away from the cube's middle. */
function normalTo(along: Point, middle: Point): Point {
  const length = Math.hypot(along.x, along.y);
  const sign = Math.sign(along.y * middle.x - along.x * middle.y) / length;
  return { x: sign * along.y, y: -sign * along.x };
}

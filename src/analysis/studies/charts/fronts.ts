import { sort } from "d3-array";
import type { Viewport } from "../../../result/analysis";
import type { Layer, Point } from "../../../result/figure";
import { menuOf } from "./menus";

/** Means this near are the same but for rounding. */
const ROUNDING = 1e-9;

/** Those that no other beats on both counts, by rising `x`. */
export function frontOf<T>(all: T[], x: (each: T) => number, y: (each: T) => number): T[] {
  const front: T[] = [];
  for (const each of sort(all, x, y)) {
    const last = front.at(-1);
    if (last && y(each) >= y(last) - ROUNDING * Math.abs(y(last))) continue;
    if (last && x(each) <= x(last) * (1 + ROUNDING)) front.pop();
    front.push(each);
  }
  return front;
}

/** Chooses the point of a front whose schedule is shown. A click on one of its `marks` does so too. */
export function pointChoice(
  viewport: Viewport,
  label: string,
  points: (Point & { name: string })[],
  usual: number,
) {
  const menu = menuOf(
    viewport,
    "point",
    label,
    points.map(({ name }, place) => [`${place}`, name]),
    usual,
  );
  const chosen = Number(menu.value);
  const marks = points.map(
    ({ name, x, y }, point): Point => ({ x, y, note: [name], set: { point } }),
  );
  const ring: Layer = {
    kind: "points",
    radius: 7,
    ringed: true,
    name: "Chosen",
    colour: "ink",
    marks: [marks[chosen]],
  };
  return { menu, chosen, marks, ring };
}

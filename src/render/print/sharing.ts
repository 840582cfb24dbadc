import type { Axis, Figure, Layer } from "../../figures/figure";
import { legendOf } from "../layout";

/** "Simulated wait (easy)" measures what "Simulated wait (fcfs)" does. */
const quantityOf = ({ label }: Axis) => label.replace(/\s*\([^()]*\)$/, "");

function agree(figures: Figure[], name: "x" | "y"): boolean {
  const keys = figures.map(({ [name]: axis, clock }) =>
    JSON.stringify([
      quantityOf(axis),
      axis.unit,
      axis.scale,
      axis.bands,
      axis.unit === "time" && clock,
    ]),
  );
  return new Set(keys).size === 1;
}

/** Where all panels measure the same thing along an axis, gives them a range that covers them all. */
export function withSharedRanges(
  figures: Figure[],
  isFixed: (panel: number, name: "x" | "y") => boolean,
): Figure[] {
  const shared = (name: "x" | "y", panel: number): Axis => {
    const axis = figures[panel][name];
    // A zoom along time is a range that the user has chosen, too.
    const isZoom = name === "x" && figures[panel].zoomBounds;
    if (axis.bands || isZoom || isFixed(panel, name) || !agree(figures, name)) return axis;
    const all = figures.map((figure) => figure[name]);
    const [from, to] = [
      Math.min(...all.map(({ from }) => from)),
      Math.max(...all.map(({ to }) => to)),
    ];
    return { ...axis, from, to, zero: all.some(({ zero }) => zero) };
  };
  return figures.map((figure, panel) => ({
    ...figure,
    x: shared("x", panel),
    y: shared("y", panel),
  }));
}

/** Whether the ticks, and the title, of an axis need to be shown only on the outer panels. */
export function sharingOf(figures: Figure[], name: "x" | "y") {
  const [first, ...others] = figures.map((figure) => figure[name]);
  const sameRange = ({ from, to, zero }: Axis) =>
    from === first.from && to === first.to && !zero === !first.zero;
  const ticks = agree(figures, name) && others.every(sameRange);
  return { ticks, title: ticks && others.every(({ label }) => label === first.label) };
}

/** One legend for all panels, unless a name or a colour means different things in two of them. */
export function commonLegend(figures: Figure[]): Layer[] | undefined {
  const layers = figures.flatMap(legendOf);
  // Each heat map has a scale of its own.
  if (layers.some(({ kind }) => kind === "heat")) return undefined;
  const clash = (a: Layer, b: Layer) => (a.name === b.name) !== (a.colour === b.colour);
  const inOneFigure = (a: Layer, b: Layer) =>
    figures.some((figure) => figure.layers.includes(a) && figure.layers.includes(b));
  if (layers.some((a) => layers.some((b) => clash(a, b) && !inOneFigure(a, b)))) return undefined;
  return layers.filter(
    (layer) =>
      layer === layers.find(({ name, colour }) => name === layer.name && colour === layer.colour),
  );
}

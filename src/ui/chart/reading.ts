import { cross, least, range } from "d3-array";
import type { Figure, Grid } from "../../figures/figure";
import type { Plot } from "../../render/layout";
import { type Pixel, probe, type Reading } from "../../render/probe";
import { equals } from "../../trace/expression/compose";

/** The cells around the pointer, as steps across and up. */
const NEARBY = cross(range(-1, 2), range(-1, 2));

/** What lies at a spot. In a dense layer that names its jobs, that is the nearest of the topmost. */
export function readingAt(figure: Figure, plot: Plot, at: Pixel): Reading | undefined {
  const reading = probe(figure, plot, at);
  const id = figure.layers
    .flatMap((layer) => (layer.kind === "grid" ? (jobNear(layer, plot, at) ?? []) : []))
    .at(-1);
  if (!reading || id === undefined) return reading;
  return { ...reading, note: [`Job ${id}`, ...(reading.note ?? [])], select: equals("id", id) };
}

function jobNear({ columns, rows, jobIds }: Grid, plot: Plot, at: Pixel) {
  const column = Math.floor(((at.x - plot.left) / plot.width) * columns);
  const row = Math.floor((1 - (at.y - plot.top) / plot.height) * rows);
  const idAt = ([across, up]: [number, number]) =>
    column + across >= 0 && column + across < columns
      ? jobIds?.get((row + up) * columns + column + across)
      : undefined;
  const nearest = least(
    NEARBY.filter((step) => idAt(step) !== undefined),
    (step) => Math.hypot(...step),
  );
  return nearest && idAt(nearest);
}

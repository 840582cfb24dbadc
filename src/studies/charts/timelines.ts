import { range } from "d3-array";
import { linearAxis } from "../../figures/charts/axes";
import { lineOf } from "../../figures/charts/lines";
import type { Axis, Colour, Figure } from "../../figures/figure";
import type { Clock } from "../../math/calendar";
import { Coverage } from "../../math/coverage";
import type { Measure } from "../../trace/columns";

const BINS = 200;

/** Quantities that change in steps, averaged over even bins from time 0 to `end`. */
export class Timelines {
  readonly #coverage: Coverage;
  readonly #perSecond: number;
  readonly #count: number;
  readonly #bins: number;

  constructor(count: number, end: number, bins = BINS) {
    this.#coverage = new Coverage(bins, count);
    this.#perSecond = bins / end;
    this.#count = count;
    this.#bins = bins;
  }

  add(line: number, from: number, to: number, level: number): void {
    this.#coverage.add(from * this.#perSecond, to * this.#perSecond, line, line + 1, level);
  }

  get lines(): Float64Array[] {
    const cells = this.#coverage.cells();
    return range(this.#count).map((line) =>
      cells.slice(line * this.#bins, (line + 1) * this.#bins),
    );
  }
}

export interface Caption {
  id: string;
  title: string;
  hint: string;
}

/** The fields that every figure of a study shares. */
export const figureBase = (caption: Caption, clock: Clock) => ({
  ...caption,
  source: caption.id,
  clock,
  titledAxes: true,
  legend: true,
});

export const elapsedAxis = (to: number, from = 0): Axis => ({
  label: "Time",
  unit: "duration",
  scale: "linear",
  from,
  to,
});

export interface Timeline {
  label: string;
  colour: Colour;
  /** At even steps, with NaN in any gap. */
  values: ArrayLike<number> & Iterable<number>;
}

export function timelineFigure(
  caption: Caption,
  clock: Clock,
  { x, y: { label, unit } }: { x: Axis; y: Measure },
  lines: Timeline[],
): Figure {
  return {
    ...figureBase(caption, clock),
    x,
    y: linearAxis(
      label,
      unit,
      // A rounding error just above 100% must not extend the axis to the next tick.
      lines.flatMap(({ values }) => Array.from(values, (value) => value * (1 - 1e-9))),
    ),
    layers: lines.map((line) =>
      lineOf(
        line,
        Array.from(line.values, (y, i) => ({
          x: x.from + ((i + 0.5) / line.values.length) * (x.to - x.from),
          y,
        })),
      ),
    ),
  };
}

/** Gives the figures the same upper limit on one axis. */
export function withSharedAxis(axis: "x" | "y", figures: Figure[]): Figure[] {
  const to = Math.max(...figures.map((figure) => figure[axis].to));
  return figures.map((figure) => ({ ...figure, [axis]: { ...figure[axis], to } }));
}

import type { Clock } from "../math/calendar";
import type { Cell, Measure, Unit } from "../trace/columns";

/** A role, or an index into the palette of categories. A theme turns it into a colour. */
export type Colour = "all" | "unbrushed" | "selected" | "alert" | "ink" | number;

/** How many categories can have a colour of their own. */
export const CATEGORY_COLOURS = 10;

export interface Size {
  width: number;
  height: number;
}

export interface Axis {
  label: string;
  unit: Unit;
  scale: "linear" | "log";
  from: number;
  to: number;
  /** On a log scale, gives zero a place of its own before `from`. */
  zero?: boolean;
  /** Names the stretches [0, 1), [1, 2), … of a linear scale. */
  bands?: string[];
  /** It only places the marks, and has no line, ticks or title. */
  hidden?: boolean;
}

export interface Mark {
  /** Lines for the tooltip; the first is its heading. */
  note?: string[];
  /** The expression that a click selects. */
  select?: string;
}

export interface Bar extends Mark {
  from: number;
  to: number;
  value: number;
}

export interface Point extends Mark {
  x: number;
  y: number;
  /** For the tooltip, in place of the coordinates. */
  values?: { name: string; text: string; colour?: Colour }[];
  /** Written beside the point. */
  text?: string;
  /** The parameters that a click runs the analysis with. */
  set?: Record<string, number>;
}

export interface Box extends Mark {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** A band's ends at one place. Where they are unknown, it has a gap. */
export interface Interval {
  x: number;
  low: number;
  high: number;
}

export interface Marker extends Mark {
  x: number;
}

/** On two band axes. */
export interface HeatCell extends Mark {
  column: number;
  row: number;
  /** NaN where there is none. */
  value: number;
  /** How many jobs it holds, where `value` is something else. */
  jobs?: number;
  /** Written in the cell, as far as it fits. */
  text?: string[];
  faded: boolean;
}

/** One box of a box plot, on a band of the y axis. */
export interface Spread extends Mark {
  row: number;
  /** One value for each of `SPREAD_PARTS`. */
  quantiles: number[];
}

/** The interval of an estimate, on a band of the y axis. */
export interface Whisker extends Interval {
  row: number;
}

export const SPREAD_PARTS = {
  "5th percentile": 0.05,
  "Lower quartile": 0.25,
  Median: 0.5,
  "Upper quartile": 0.75,
  "95th percentile": 0.95,
};

/** The yaw and pitch that a figure is seen from, in degrees. */
export type Camera = [number, number];

/** A dense layer: one value a cell over the whole plot, row by row from the bottom. */
export interface Grid {
  kind: "grid";
  /** Counts of dots, or the share of each cell that boxes cover. */
  holds: "counts" | "shares";
  columns: number;
  rows: number;
  values: Float64Array;
  select?: string;
  note?: string[];
  /** Stretches of the y axis that a click selects. */
  targets?: Omit<Bar, "value">[];
  /** If a click selects a job: for each cell, the id of the last job in it, or else NaN or null. */
  jobIds?: ArrayLike<Cell>;
}

/** A layer's marks as columns. With `xTo` or `yTo`, each is a stretch and not a point. */
export interface Items {
  /** The jobs' ids or, where those are text, indices into `jobTexts`. */
  job?: Float64Array;
  jobTexts?: string[];
  x: Float64Array;
  xTo?: Float64Array;
  y?: Float64Array;
  yTo?: Float64Array;
  /** What the axes do not show. */
  more?: (Measure & { values: Float64Array })[];
}

export type Layer = {
  name: string;
  colour: Colour;
  /** A second name, shared with others, under which it can be hidden. */
  group?: string;
  /** The exact data of a dense or jittered layer. Computed only for exports. */
  items?: Items;
  /** As `Figure.uses`. */
  uses?: string[];
} /** Layers are drawn over each other unless they are `stacked`, or stand `beside` each other in bands. */ & (
  | { kind: "bars"; along: "x" | "y"; marks: Bar[]; stacked?: boolean; beside?: boolean }
  /** With a radius of 0, only the points' texts are drawn: centred on them, or just `after` them. */
  | { kind: "points"; radius: number; marks: Point[]; ringed?: boolean; after?: boolean }
  /**
   * A `guide` is thin and has no legend. A `plain` one has no dots, however few its points. With
   * `steps`, a point's value holds up to the next (`post`), or from the one before (`pre`).
   */
  | { kind: "line"; marks: Point[]; guide?: boolean; plain?: boolean; steps?: "pre" | "post" }
  /** It is pale, so that lines show through. An `inner` one is darker. */
  | { kind: "band"; marks: Interval[]; inner?: boolean }
  | { kind: "boxes"; marks: Box[] }
  | { kind: "markers"; marks: Marker[] }
  | { kind: "heat"; marks: HeatCell[]; measure: Measure; logarithmic?: boolean }
  | { kind: "spreads"; marks: Spread[] }
  | { kind: "whiskers"; marks: Whisker[] }
  | Grid
);

export type LayerOf<Kind extends Layer["kind"]> = Extract<Layer, { kind: Kind }>;

export interface BrushAxis {
  field: string;
  unit: Unit;
  /** The places on the axis that a brush snaps to. */
  stops: number[];
  /** The field's value at each stop, where the axis does not show the field itself. */
  values?: number[];
}

export interface Brush {
  x?: BrushAxis;
  y?: BrushAxis;
  /** The jobs that the figure is about, if not all. */
  within?: string;
}

/** A chart as plain data. The screen and every export draw from it. */
export interface Figure {
  id: string;
  title: string;
  /** One line on how to read it, fit for a caption. */
  hint: string;
  /** A warning that every file made of it carries, whatever its caption. */
  stamp?: string;
  /** The series that the hint reads a value from. */
  hintOf?: string;
  /** The labels of the runs that it shows, other than those named by its layers or columns. */
  runs?: string[];
  /** In a run on several logs: which one it is about, from 0, if not all. */
  log?: number;
  /** What a drag or a click does. */
  tip?: string;
  clock: Clock;
  x: Axis;
  y: Axis;
  layers: Layer[];
  /** Its key in `Viewport.sizes`, if it shares that with other figures of the same size. */
  slot?: string;
  /** The clause of the selection that its brush and clicks replace. */
  source: string;
  brush?: Brush;
  /** Dragging zooms along x, within these bounds. */
  zoomBounds?: [number, number];
  /** If set, dragging rotates the figure. */
  camera?: Camera;
  /** The columns of other analyses' runs that it draws. */
  uses?: string[];
  /** Shows axis titles on screen, where the ticks do not say enough. Exports always have them. */
  titledAxes?: boolean;
  /** Shows a legend on screen. Exports with several layers always have one. */
  legend?: boolean;
  /** On screen it stands to the right of a figure with the same y axis, and needs no labels on it. */
  sharesY?: boolean;
  /** Why there is nothing to draw. */
  missing?: string;
}

/** The columns of other analyses' runs that a figure or any of its layers draws. */
export function columnsUsed({ uses = [], layers }: Figure): string[] {
  return [...uses, ...layers.flatMap((layer) => layer.uses ?? [])];
}

/**
 * The wanted palette index, or the next free one. Once the palette is full, indices continue past
 * its end.
 */
export function freeColour(taken: number[], wanted = 0): number {
  for (let step = 0; ; step++) {
    const colour = step < CATEGORY_COLOURS ? (wanted + step) % CATEGORY_COLOURS : step;
    if (!taken.includes(colour)) return colour;
  }
}

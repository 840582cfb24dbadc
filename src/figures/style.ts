import { checkChoice } from "../trace/errors";
import { z } from "../trace/zod";

export const POINTS_PER_INCH = 72;
export const POINTS_PER_MILLIMETRE = POINTS_PER_INCH / 25.4;
export const MIN_TEXT_POINTS = 6;
/** Panels are labelled (a) to (z). */
export const MAX_PANELS = 26;
export const LEGEND_PLACES = ["top", "bottom", "right", "none"] as const;

/** The palette of categories in order, and then black and grey. */
export const SERIES_COLOURS = [
  "orange",
  "blue",
  "green",
  "pink",
  "sky blue",
  "vermilion",
  "indigo",
  "olive",
  "wine",
  "teal",
  "black",
  "grey",
] as const;

const inches = (count: number) => count * POINTS_PER_INCH;

/** Widths in points, with a height and a text size that suit them. */
export const PRESETS = {
  "IEEE column": { width: inches(3.5), height: inches(2.2), textSize: 8 },
  "IEEE page": { width: inches(7.16), height: inches(2.4), textSize: 8 },
  "ACM column": { width: inches(3.337), height: inches(2.1), textSize: 8 },
  "ACM page": { width: inches(7.006), height: inches(2.4), textSize: 8 },
  LNCS: { width: 122 * POINTS_PER_MILLIMETRE, height: inches(2.6), textSize: 9 },
  Slide: { width: inches(12), height: inches(5.75), textSize: 20 },
};

const length = z.number().min(inches(1)).max(inches(40));

/** How a figure is set on paper. Lengths are in points. */
export const styleSchema = z.object({
  width: length.default(PRESETS["IEEE column"].width),
  height: length.default(PRESETS["IEEE column"].height),
  textSize: z.number().min(MIN_TEXT_POINTS).max(72).default(PRESETS["IEEE column"].textSize),
  font: z.enum(["sans", "serif"]).default("sans"),
  greyscale: z.boolean().default(false),
  legend: z.enum(LEGEND_PLACES).default("top"),
  /** The number of columns in a grid of panels. */
  columns: z.int().min(1).max(6).default(1),
  dpi: z.int().min(72).max(2400).default(300),
});

export type Style = z.output<typeof styleSchema>;

export const DEFAULT_STYLE: Style = styleSchema.parse({});

/** Wider than this, a figure spans both columns of a page. */
export const WIDEST_COLUMN = inches(5);

const presetId = (name: string) => name.toLowerCase().replace(" ", "-");

/** `ieee` and `acm` stand for that venue's column or its page, whichever a figure spans now. */
export const VENUES = ["ieee", "acm", ...Object.keys(PRESETS).map(presetId)];

export const checkVenue = (venue: string) => checkChoice("venue", venue, VENUES);

/** It keeps the height that the user chose, in proportion to the size of the text. */
export function forVenue(style: Style, venue: string): Style {
  const wanted = [venue, `${venue}-${style.width > WIDEST_COLUMN ? "page" : "column"}`];
  const [[, { width, textSize }]] = Object.entries(PRESETS).filter(([name]) =>
    wanted.includes(presetId(name)),
  );
  return {
    ...style,
    width,
    textSize,
    height: Math.min(inches(40), Math.max(inches(1), (style.height * textSize) / style.textSize)),
  };
}

const text = z.string().max(1000).optional();

/** What the user has changed in a figure. The ends of a range are kept as typed. */
export const editsSchema = z.object({
  title: text,
  xLabel: text,
  yLabel: text,
  xFrom: text,
  xTo: text,
  yFrom: text,
  yTo: text,
  /** New names for series, as pairs of the old and the new. */
  series: z.array(z.tuple([z.string(), z.string().max(1000)])).optional(),
  /** The series that are not drawn, by their own names. */
  hidden: z.array(z.string()).optional(),
  /** Pairs of a series' own name and its colour. */
  colours: z.array(z.tuple([z.string(), z.enum(SERIES_COLOURS)])).optional(),
});

export type Edits = z.output<typeof editsSchema>;

/** What the user has chosen for a pinned table. */
export const tableEditsSchema = z.object({
  /** The rows that are left out, by their names, and the columns, by their keys. */
  hiddenRows: z.array(z.string()).optional(),
  hiddenColumns: z.array(z.string()).optional(),
  maxRows: z.int().min(1).optional(),
  /** Its columns become rows, each with one unit. */
  transposed: z.boolean().optional(),
  caption: text,
});

export type TableEdits = z.output<typeof tableEditsSchema>;

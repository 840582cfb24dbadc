import type { Clock } from "../math/calendar";
import { readLiteral } from "../trace/expression/literals";
import { parseDuration } from "../trace/expression/parse";
import { shortened } from "../trace/format";
import type { Axis, Colour, Figure, Layer } from "./figure";
import { withoutSeries } from "./hiding";
import { type Edits, SERIES_COLOURS } from "./style";

/**
 * Limits generated titles and axis labels, which may contain a long name. Typed ones are not cut.
 */
const LONGEST_TITLE = 80;

/** The figure as the user wants it. A range that cannot be used is left as it was, with a warning. */
export function applyEdits(whole: Figure, edits: Edits, warn: (message: string) => void): Figure {
  const figure = withoutSeries(whole, edits.hidden);
  const names = new Map(edits.series);
  const axisOf = (name: "x" | "y"): Axis => {
    const { label, bands } = figure[name];
    const axis = {
      ...figure[name],
      label: edits[`${name}Label`] ?? shortened(label, LONGEST_TITLE),
      bands: bands?.map((band) => names.get(band) ?? band),
    };
    try {
      return withRange(
        axis,
        edits[`${name}From`]?.trim(),
        edits[`${name}To`]?.trim(),
        figure.clock,
      );
    } catch (error) {
      warn(`The ${name} range is not applied. ${(error as Error).message}`);
      return axis;
    }
  };
  return {
    ...figure,
    title: edits.title ?? shortened(figure.title, LONGEST_TITLE),
    x: axisOf("x"),
    y: axisOf("y"),
    layers: figure.layers.map((layer) => ({
      ...layer,
      name: names.get(layer.name) ?? printedName(layer),
    })),
  };
}

/**
 * On screen, a heat map's layer name gives its range. In print the colour ramp does, so the
 * measure's label is used.
 */
export function printedName(layer: Layer): string {
  return layer.kind === "heat" ? layer.measure.label : layer.name;
}

/** The colours that the user has set, by the names that are printed. */
export function customColours({ series, colours = [] }: Edits): Map<string, Colour> {
  const names = new Map(series);
  return new Map(
    colours.map(([name, colour]) => [
      names.get(name) ?? name,
      colour === "black" ? "ink" : colour === "grey" ? "all" : SERIES_COLOURS.indexOf(colour),
    ]),
  );
}

function withRange(
  axis: Axis,
  fromText: string | undefined,
  toText: string | undefined,
  clock: Clock,
): Axis {
  if (axis.bands || !(fromText || toText)) return axis;
  const typed = fromText ? readBound(fromText, axis, clock) : undefined;
  const keepsStart = typed === undefined || (typed === 0 && axis.zero);
  const from = keepsStart ? axis.from : typed;
  const to = toText ? readBound(toText, axis, clock) : axis.to;
  if (axis.scale === "log" && from <= 0) throw new Error("A log axis must start above zero.");
  if (!(to - from > 1e-9 * Math.abs(to))) throw new Error("It must end after it starts.");
  return { ...axis, from, to, zero: axis.zero && keepsStart };
}

const LARGEST_BOUND = 1e18;
const LATEST_TIME = 1e11;

/** Takes a value as the axis writes it, or as an expression does. */
function readBound(text: string, { unit }: Axis, clock: Clock): number {
  if (unit === "time" && clock.origin !== null)
    return readLiteral(text.replace(/^\d{4}$/, "$&-01"), unit, clock);
  const plain = text.replace(/(?<=\d),(?=\d{3}\b)|×$/g, "").replace(/^day (\S+)$/, "$1d");
  if (unit === "share" && plain !== "0" && !plain.endsWith("%"))
    throw new Error(`Write "${text}" as a percentage, such as 50%.`);
  const amount = plain.endsWith("%") ? Number(plain.slice(0, -1)) / 100 : Number(plain);
  const value = Number.isNaN(amount) ? parseDuration(plain) : amount;
  if (Math.abs(value) <= (unit === "time" ? LATEST_TIME : LARGEST_BOUND)) return value;
  throw new Error(`"${text}" is not a number, or a duration such as 10min.`);
}

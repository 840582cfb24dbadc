import { readLiteral } from "../trace/expression/literals";
import { parseDuration } from "../trace/expression/parse";
import type { Axis, Clock, Figure } from "./figure";
import type { Edits } from "./style";

/** The figure as the user wants it. A range that cannot be used is left as it was, with a warning. */
export function applyEdits(figure: Figure, edits: Edits, warn: (message: string) => void): Figure {
  const names = new Map(edits.series);
  const axisOf = (name: "x" | "y"): Axis => {
    const axis = { ...figure[name], label: edits[`${name}Label`] ?? figure[name].label };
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
    title: edits.title ?? figure.title,
    x: axisOf("x"),
    y: axisOf("y"),
    layers: figure.layers.map((layer) => ({ ...layer, name: names.get(layer.name) ?? layer.name })),
  };
}

function withRange(
  axis: Axis,
  fromText: string | undefined,
  toText: string | undefined,
  clock: Clock,
): Axis {
  if (axis.bands || !(fromText || toText)) return axis;
  const from = fromText ? readBound(fromText, axis, clock) : axis.from;
  const to = toText ? readBound(toText, axis, clock) : axis.to;
  if (axis.scale === "log" && from <= 0) throw new Error("A log axis must start above zero.");
  if (!(to - from > 1e-9 * Math.abs(to))) throw new Error("It must end after it starts.");
  return { ...axis, from, to, zero: axis.zero && !fromText };
}

const LARGEST_BOUND = { time: 1e11, other: 1e18 };

/** Takes a value as the axis writes it, or as an expression does. */
function readBound(text: string, { unit }: Axis, clock: Clock): number {
  if (unit === "time" && /^\d{4}-/.test(text)) return readLiteral(text, unit, clock);
  const plain = text.replace(/(?<=\d),(?=\d{3}\b)|×$/g, "");
  const value =
    parseDuration(plain) ||
    (plain.endsWith("%") ? Number(plain.slice(0, -1)) / 100 : Number(plain));
  if (Math.abs(value) <= LARGEST_BOUND[unit === "time" ? "time" : "other"]) return value;
  throw new Error(
    `"${text}" is not ${unit === "time" ? "a date such as 1997-03-01" : "a number, or a duration such as 10min"}.`,
  );
}

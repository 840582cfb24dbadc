import { range } from "d3-array";
import type { LayerOf } from "../../figures/figure";
import type { Clock } from "../../math/calendar";
import { formatValue } from "../../trace/format";
import type { DrawStyle, Shape } from "../drawing";
import { rectangle } from "../geometry";
import { heatScale } from "../heat";
import { LEADING, paragraph, printable, wrap } from "./text";

const STEP_COUNTS = [5, 4, 3, 2];
/** In text sizes. */
const [MIN_SWATCH_WIDTH, GAP] = [2, 0.6];
const DARKEST_UNDER_INK = 0.7;

/** Values from zero to the greatest, about evenly spaced in shade. */
function stepsOf(layer: LayerOf<"heat">, count: number, clock: Clock, look: DrawStyle) {
  const { unit } = layer.measure;
  const { valueAt, paintOf } = heatScale(layer, look.theme);
  // If cells hold something other than job counts, zero is shaded like any other value.
  const jobs = layer.marks.some((mark) => mark.jobs !== undefined) ? 1 : undefined;
  const steps = range(count).map((i) => {
    const exact = valueAt(i / (count - 1));
    const short = i === count - 1 ? exact : Number(exact.toPrecision(2));
    const value = unit === "count" && valueAt(1) >= 1 ? Math.round(short) : short;
    return { label: printable(formatValue(value, unit, clock)), ...paintOf({ value, jobs }) };
  });
  return steps.filter(({ label }, i) => label !== steps[i + 1]?.label);
}

/** A heat map's legend: its name, and a row of shades that each hold their value. */
export function rampOf(layer: LayerOf<"heat">, clock: Clock, room: number, look: DrawStyle) {
  const { type, theme } = look;
  const [line, gap] = [LEADING * type.size, GAP * type.size];
  const rows = STEP_COUNTS.map((count) => {
    const steps = stepsOf(layer, count, clock, look);
    const widths = steps.map(({ label }) => type.width(label) + gap);
    const swatch = Math.max(MIN_SWATCH_WIDTH * type.size, ...widths);
    return { steps, swatch, width: steps.length * swatch };
  });
  const name = wrap(layer.name, room, type);
  const nameWidth = Math.max(0, ...name.map((text) => type.width(text)));
  const beside = rows.slice(0, -1).find((row) => nameWidth + gap + row.width <= room);
  const { steps, swatch, width } =
    beside ?? rows.find((row) => row.width <= room) ?? rows[rows.length - 1];
  const [x, y] = beside ? [nameWidth + gap, 0] : [0, name.length * line];

  const draw = (left: number, top: number): Shape[] => [
    ...paragraph(name, { x: left, y: top, align: "left", fill: theme.ink }, type),
    ...steps.flatMap(({ label, ...paint }, i): Shape[] => {
      const [from, upper] = [left + x + i * swatch, top + y];
      const fill = paint.opacity > DARKEST_UNDER_INK ? theme.background : theme.ink;
      return [
        { kind: "path", d: rectangle([from, from + swatch], [upper, upper + line]), ...paint },
        ...paragraph([label], { x: from + swatch / 2, y: upper, align: "center", fill }, type),
      ];
    }),
  ];
  return { width: Math.max(nameWidth, x + width), height: y + line, draw };
}

import type { HeatCell, LayerOf } from "../figures/figure";
import type { DrawStyle, Shape } from "./drawing";
import { inset, type projection, rectangle, round } from "./geometry";
import { paint, type Theme } from "./theme";

/** Cells with text stay pale enough for the text to be read. */
const DARKEST_UNDER_TEXT = 0.55;

/** How a heat map's values are shaded, for its cells and its legend alike. */
export function heatScale({ marks, colour, logarithmic }: LayerOf<"heat">, theme: Theme) {
  const strength = (value: number) => (logarithmic ? Math.log1p(value) : value);
  const greatest = marks.reduce((most, { value }) => Math.max(most, strength(value) || 0), 0);
  const darkest = marks.some(({ text }) => text) ? DARKEST_UNDER_TEXT : 1;
  return {
    /** The value at a share of the way from the palest shade to the darkest. */
    valueAt: (share: number) => (logarithmic ? Math.expm1(share * greatest) : share * greatest),
    paintOf({ value, jobs = value, faded }: Pick<HeatCell, "value"> & Partial<HeatCell>) {
      const shade =
        jobs > 0 ? 0.1 + ((darkest - 0.1) * (strength(value) || 0)) / (greatest || 1) : 0.04;
      return {
        fill: faded || !(jobs > 0) ? theme.quietText : paint(colour, theme),
        opacity: round(shade * (faded ? 0.4 : 1)),
      };
    },
  };
}

export function heatCells(
  layer: LayerOf<"heat">,
  to: ReturnType<typeof projection>,
  gap: number,
  { theme, type }: DrawStyle,
): Shape[] {
  const { paintOf } = heatScale(layer, theme);
  return layer.marks.flatMap((mark): Shape[] => {
    const { column, row, text = [] } = mark;
    const across = inset(to.x(column), to.x(column + 1), gap);
    const up = inset(to.y(row), to.y(row + 1), gap);
    const fits = (line: string) => type.width(line) <= across[1] - across[0];
    const lines = text
      .slice(0, Math.floor((up[1] - up[0]) / type.size))
      .map((line) => (fits(line) ? line : line.replaceAll(" ", "")));
    return [
      { kind: "path", d: rectangle(across, up), ...paintOf(mark) },
      ...(lines.every(fits) ? lines : []).map(
        (line, i): Shape => ({
          kind: "text",
          text: line,
          x: round((across[0] + across[1]) / 2),
          y: round((up[0] + up[1]) / 2 + (i - (lines.length - 1) / 2) * 1.05 * type.size),
          align: "center",
          fill: theme.ink,
        }),
      ),
    ];
  });
}

import type { LayerOf } from "../result/figure";
import type { Look, Shape } from "./drawing";
import { inset, type projection, rectangle, round } from "./geometry";
import { paint } from "./theme";

/** Under text, a cell stays pale enough for it to be read. */
const DARKEST_UNDER_TEXT = 0.55;

export function heatCells(
  { marks, colour, logarithmic }: LayerOf<"heat">,
  to: ReturnType<typeof projection>,
  gap: number,
  { theme, type }: Look,
): Shape[] {
  const strength = (value: number) => (logarithmic ? Math.log1p(value) : value);
  const greatest = marks.reduce((most, { value }) => Math.max(most, strength(value) || 0), 0) || 1;
  const darkest = marks.some(({ text }) => text) ? DARKEST_UNDER_TEXT : 1;
  return marks.flatMap(({ column, row, value, jobs = value, text = [], faded }): Shape[] => {
    const across = inset(to.x(column), to.x(column + 1), gap);
    const up = inset(to.y(row), to.y(row + 1), gap);
    const shade = jobs > 0 ? 0.1 + ((darkest - 0.1) * (strength(value) || 0)) / greatest : 0.04;
    const fits = (line: string) => type.width(line) <= across[1] - across[0];
    const lines = text
      .slice(0, Math.floor((up[1] - up[0]) / type.size))
      .map((line) => (fits(line) ? line : line.replaceAll(" ", "")));
    return [
      {
        kind: "path",
        d: rectangle(across, up),
        fill: faded || !(jobs > 0) ? theme.quietText : paint(colour, theme),
        opacity: round(shade * (faded ? 0.4 : 1)),
      },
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

import type { DrawStyle, Shape } from "./drawing";
import { type Rectangle, rectangle, round, type Span } from "./geometry";
import type { Plot } from "./layout";

/** Labels each point at its first free corner, on a pale background. Drops a label with no room. */
export function labels(
  points: { x: number; y: number; text?: string }[],
  gap: number,
  plot: Plot,
  { type, theme }: DrawStyle,
): Shape[] {
  const taken: Rectangle[] = [];
  const overlap = (a: Span, b: Span) => a[0] < b[1] && b[0] < a[1];
  const isFree = ([across, up]: Rectangle) =>
    across[0] >= plot.left &&
    across[1] <= plot.left + plot.width &&
    up[0] >= plot.top - gap &&
    up[1] <= plot.top + plot.height &&
    !taken.some((other) => overlap(across, other[0]) && overlap(up, other[1]));
  return points.flatMap(({ x, y, text }): Shape[] => {
    if (!text) return [];
    const [width, half] = [type.width(text) + type.size / 5, type.size / 2];
    const corners = [x + gap, x - gap - width].flatMap((left) =>
      [y - gap, y + gap].map(
        (middle): Rectangle => [
          [left, left + width],
          [middle - half, middle + half],
        ],
      ),
    );
    const free = corners.find(isFree);
    if (!free) return [];
    taken.push(free);
    return [
      { kind: "path", d: rectangle(...free), fill: theme.background, opacity: 0.8 },
      {
        kind: "text",
        text,
        x: round(free[0][0] + width / 2),
        y: round(free[1][0] + half),
        align: "center",
        fill: theme.ink,
      },
    ];
  });
}

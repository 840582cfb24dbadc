import type { Axis, Figure, Layer } from "../../figures/figure";
import { type FigureData, type ItemsColumn, isTextOnly } from "../../figures/figure-data";
import { withoutSeries } from "../../figures/hiding";
import { valueAt, ZERO_PLACE, ZERO_ROOM } from "../../figures/scale";
import { POINTS_PER_INCH } from "../../figures/style";
import { shareOfBand } from "../../render/bars-and-boxes";
import { legendOf, xTicksOf, yTicksOf } from "../../render/layout";
import { dashOf, hatchOf } from "../../render/patterns";
import { printable, wrap } from "../../render/print/text";
import { opacityOf } from "../../render/shapes";
import { GREYS, PAPER, paint } from "../../render/theme";
import type { Tick } from "../../render/ticks";
import { csvText } from "../../trace/csv-lines";
import { shortened } from "../../trace/format";
import type { FigureLayout, PanelLayout } from "./figure-builder";

/** JSON's strings, numbers and lists are Python's too. */
const python = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(python).join(", ")}]` : JSON.stringify(value);
const ACROSS_THE_FIGURE =
  "bbox_transform=matplotlib.transforms.blended_transform_factory(figure.transFigure, axes.transAxes)";
/** The share of the width that a legend entry may take, measured in our font. matplotlib's is wider. */
const NAME_SHARE = { beside: 0.25, across: 0.55 };
const LEGEND_PLACES = {
  top: `loc="lower center", bbox_to_anchor=(0.5, 1), ${ACROSS_THE_FIGURE}`,
  bottom: `loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=3.5, ${ACROSS_THE_FIGURE}`,
  right: 'loc="center left", bbox_to_anchor=(1, 0.5)',
  none: "",
};
const HATCHED: Layer["kind"][] = ["bars", "boxes", "spreads"];
const PLAIN_EDGES: Partial<Record<Layer["kind"], string>> = {
  bars: ', edgecolor="white", linewidth=0.2',
  boxes: ", linewidth=0",
};
const rounded = (value: number) => Number(value.toPrecision(12));

/** A script that redraws one panel from its CSV file, as a start for changes of one's own. */
export function matplotlibScript(
  { pin, typeface }: FigureLayout,
  panel: PanelLayout,
  data: FigureData,
  fileStem: string,
): string {
  const { figure, original, plot } = panel;
  const { style, panels } = pin;
  const type = typeface.typeAt(style.textSize);
  const columns = Math.min(style.columns, panels.length);
  const inches = [style.width / columns, style.height / Math.ceil(panels.length / columns)].map(
    (points) => rounded(points / POINTS_PER_INCH),
  );
  const named = legendOf(figure);
  const nameRoom =
    (style.width / columns) * NAME_SHARE[style.legend === "right" ? "beside" : "across"];
  // The CSV file has every series and row, under its own name.
  const unedited = withoutSeries(original, panel.edits.hidden);
  const rowName = data.columns.find(({ part }) => part === "y")?.key ?? "";
  const dropsRows = unedited.y.bands?.length !== original.y.bands?.length;

  function read(part: ItemsColumn, along = String(part)[0]): string {
    const axis = along === "x" || along === "y" ? figure[along] : undefined;
    // A band has one column, its name, for both of its ends.
    const wanted = axis?.bands ? along : part;
    const { key, bands } = data.columns.find((column) => column.part === wanted) ?? data.columns[0];
    const name = python(csvText(key));
    if (bands)
      return `[${python(((along === "y" && unedited.y.bands) || bands).map(csvText))}.index(row[${name}]) + ${String(part).endsWith("To") ? 1 : 0} for row in rows]`;
    const zero = axis?.scale === "log" ? `, zero=${rounded(zeroAt(axis))}` : "";
    return `numbers(rows, ${name}${zero})`;
  }

  const layers = figure.layers.flatMap((layer, i) => {
    if (isTextOnly(layer)) return annotations(layer);
    const hatch = style.greyscale && HATCHED.includes(layer.kind) && hatchOf(layer.colour);
    const colour = hatch
      ? `facecolor="white", edgecolor="black", linewidth=0.3, hatch=${python(hatch.repeat(4))}`
      : `color=${python(paint(layer.colour, style.greyscale ? GREYS : PAPER))}${PLAIN_EDGES[layer.kind] ?? ""}`;
    // matplotlib leaves a label that starts with an underscore out of the legend.
    const label = named.includes(layer)
      ? `, label=${python(wrap(shortened(layer.name), nameRoom, type).join("\n").replace(/^_/, " _"))}`
      : "";
    return [
      `rows = series[${python(csvText(unedited.layers[i].name))}]`,
      ...(dropsRows
        ? [
            `rows = [row for row in rows if row[${python(csvText(rowName))}] in ${python(unedited.y.bands?.map(csvText))}]`,
          ]
        : []),
      ...drawing(layer, figure, read, colour + label, style.greyscale),
      "",
    ];
  });
  const hasLegend = style.legend !== "none" && named.some(({ kind }) => kind !== "heat");
  const legend = [
    `for columns in range(${style.legend === "right" ? 1 : named.length}, 0, -1):`,
    `    legend = axes.legend(${LEGEND_PLACES[style.legend]}, ncol=columns, frameon=False, columnspacing=1, handletextpad=0.4)`,
    "    if legend.get_window_extent().width < 0.95 * figure.bbox.width:",
    "        break",
    "for key in legend.findobj(matplotlib.collections.PathCollection):",
    "    key.set(sizes=[16], alpha=1)",
  ];

  return `"""Redraws a Queuelore figure from its data. Needs matplotlib 3.6 or later."""

import csv
from collections import defaultdict
from pathlib import Path

import matplotlib.collections
import matplotlib.pyplot as plt
import matplotlib.transforms

here = Path(__file__).parent
series = defaultdict(list)
with open(here / ${python(`${fileStem}.csv`)}, encoding="utf-8", newline="") as file:
    for row in csv.DictReader(file):
        series[row["Series"]].append(row)


def numbers(rows, column, zero=0):
    """An empty cell is unknown. A log axis has no zero, so zeros are drawn at \`zero\`."""
    return [float(row[column] or "nan") or zero for row in rows]


plt.rcParams.update({"font.size": ${style.textSize}, "font.family": "${style.font === "sans" ? "sans-serif" : "serif"}", "hatch.linewidth": 0.3, "pdf.fonttype": 42, "text.parse_math": False})
figure, axes = plt.subplots(figsize=${python(inches)}, layout="constrained")

${[
  ...layers,
  ...axisLines("x", figure.x, xTicksOf(figure, 0.85 * plot.width, type)),
  ...axisLines("y", figure.y, yTicksOf(figure, 0.85 * plot.height, type)),
  `figure.suptitle(${python(printable(figure.title))}, fontsize=${style.textSize})`,
  ...(figure.stamp
    ? [`axes.set_title(${python(figure.stamp)}, loc="right", fontsize=${style.textSize})`]
    : []),
  "axes.minorticks_off()",
  'axes.spines[["top", "right"]].set_visible(False)',
  ...(hasLegend ? legend : []),
].join("\n")}
figure.savefig(here / ${python(`${fileStem}-redrawn.pdf`)}, dpi=300)
`;
}

/** The value at a position on the axis, with the log scale extended into the room kept for zero. */
function onLogScale({ from, to, zero }: Axis, place: number): number {
  const start = zero ? ZERO_ROOM : 0;
  return from * (to / from) ** ((place - start) / (1 - start));
}

const zeroAt = (axis: Axis) => onLogScale({ ...axis, zero: true }, ZERO_PLACE);

function axisLines(name: "x" | "y", axis: Axis, ticks: Tick[]): string[] {
  const at = (place: number) =>
    rounded(axis.scale === "log" ? onLogScale(axis, place) : valueAt(axis, place));
  return [
    ...(axis.scale === "log" ? [`axes.set_${name}scale("log")`] : []),
    `axes.set_${name}ticks(${python(ticks.map(({ place }) => at(place)))}, ${python(ticks.map(({ label }) => printable(label)))})`,
    `axes.set_${name}lim(${at(0)}, ${at(1)})`,
    `axes.set_${name}label(${python(printable(axis.label))})`,
    ...(axis.hidden ? ["axes.set_axis_off()"] : []),
  ];
}

function annotations(layer: Layer): string[] {
  const isAfter = layer.kind === "points" && layer.after;
  const free = isAfter
    ? '(4, 0), textcoords="offset points", va="center"'
    : 'ha="center", va="center"';
  const place = isTextOnly(layer) ? free : '(3, 3), textcoords="offset points"';
  return (layer.kind === "points" ? layer.marks : []).flatMap(({ text, x, y }) =>
    text ? `axes.annotate(${python(text)}, (${rounded(x)}, ${rounded(y)}), ${place})` : [],
  );
}

function drawing(
  layer: Layer,
  figure: Figure,
  read: (part: ItemsColumn, along?: string) => string,
  look: string,
  greyscale: boolean,
): string[] {
  const parts = (...names: Exclude<ItemsColumn, number>[]) =>
    names.map((part) => `${part.replace("To", "_to")} = ${read(part)}`);
  const centres = () => [
    ...parts("x", "y"),
    ...(["x", "y"] as const)
      .filter((along) => figure[along].bands)
      .map((along) => `${along} = [band + 0.5 for band in ${along}]`),
  ];
  switch (layer.kind) {
    case "bars": {
      const [along, across, bar] =
        layer.along === "x" ? (["x", "y", "bar"] as const) : (["y", "x", "barh"] as const);
      const widths = `[b - a for a, b in zip(${along}, ${along}_to)]`;
      const isFirst = layer === figure.layers.find(({ kind }) => kind === "bars");
      const stacks = layer.stacked && !isFirst;
      return [
        ...(stacks ? [`base = [a + b for a, b in zip(base, ${across})]`] : []),
        ...parts(along, `${along}To`, across),
        ...(layer.beside
          ? [
              `${along}, ${along}_to = ${shareOfBand(layer, figure)
                .map((share) => `[a + ${rounded(share)} for a in ${along}]`)
                .join(", ")}`,
            ]
          : []),
        ...(layer.stacked && isFirst ? ["base = [0] * len(rows)"] : []),
        `axes.${bar}(${along}, ${across}, ${widths}, ${layer.stacked ? "base, " : ""}align="edge", ${look})`,
      ];
    }
    case "line": {
      const dash = greyscale && dashOf(layer.colour, 1);
      return [
        ...centres(),
        `axes.plot(x, y, linewidth=1, ${layer.steps ? `drawstyle="steps-${layer.steps}", ` : ""}${dash ? `dashes=${python(dash)}, ` : ""}${look})`,
      ];
    }
    case "band":
      return [
        ...parts("x", "y", "yTo"),
        `axes.fill_between(x, y, y_to, linewidth=0, alpha=${opacityOf(layer)}, ${look})`,
      ];
    case "markers":
      return [
        ...parts("x"),
        `axes.vlines(x, 0, 1, transform=axes.get_xaxis_transform(), linewidth=0.6, ${look})`,
      ];
    case "heat":
      return [
        ...parts("x", "y"),
        `cells = dict(zip(zip(x, y), ${read(0)}))`,
        "grid = [[cells[column, row] for column in range(max(x) + 1)] for row in range(max(y) + 1)]",
        `figure.colorbar(axes.pcolormesh(grid, ${layer.logarithmic ? 'norm="symlog"' : "vmin=0"}, cmap="${greyscale ? "Greys" : "Blues"}"), format="%g", label=${python(printable(layer.measure.label))})`,
      ];
    case "whiskers":
      return [
        ...centres(),
        `axes.hlines(y, ${read(0, "x")}, ${read(1, "x")}, linewidth=0.8, ${look})`,
      ];
    case "spreads": {
      const [top, bottom] = shareOfBand(layer, figure);
      return [
        `y = [band + ${rounded((top + bottom) / 2)} for band in ${read("y")}]`,
        `low, lower, median, upper, high = ${[0, 1, 2, 3, 4].map((part) => read(part, "x")).join(", ")}`,
        'axes.hlines(y, low, high, color="black", linewidth=0.6, zorder=0)',
        `axes.barh(y, [b - a for a, b in zip(lower, upper)], ${rounded(bottom - top)}, lower, ${look})`,
        'axes.plot(median, y, "k|")',
      ];
    }
    default: {
      if (layer.kind === "points" || (layer.kind === "grid" && layer.holds === "counts")) {
        const size =
          layer.kind === "points"
            ? `s=${2 * layer.radius ** 2}`
            : "s=1.5, alpha=0.6, rasterized=True";
        return [
          ...centres(),
          `axes.scatter(x, y, ${"ringed" in layer ? 'facecolors="none"' : "linewidths=0"}, ${size}, ${look})`,
          ...annotations(layer),
        ];
      }
      return [
        ...parts("x", "xTo", "y", "yTo"),
        ...(figure.y.bands
          ? ["y, y_to = [top + 0.15 for top in y], [bottom - 0.15 for bottom in y_to]"]
          : []),
        "boxes = [[(a, c), (b, c), (b, d), (a, d)] for a, b, c, d in zip(x, x_to, y, y_to)]",
        `axes.add_collection(matplotlib.collections.PolyCollection(boxes, ${layer.kind === "grid" ? "linewidth=0, rasterized=True, " : ""}${look}))`,
      ];
    }
  }
}

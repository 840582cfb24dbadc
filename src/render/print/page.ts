import { range, sum } from "d3-array";
import type { Figure } from "../../figures/figure";
import type { Style } from "../../figures/style";
import type { Drawing, DrawStyle } from "../drawing";
import { legendOf, type Plot } from "../layout";
import { GREYS, PAPER } from "../theme";
import type { Typeface } from "./fonts";
import { placeLegend } from "./legend";
import { drawPanel, type Margins, marginsOf, type Panel, placeTitle } from "./panel";
import { commonLegend, sharingOf } from "./sharing";

const EDGE = 1;
/** In text sizes. */
const [GUTTER, MIN_PLOT] = [0.7, 3];
/** Margins depend on the ticks, and the ticks on the room that the margins leave. */
const FITTING_ROUNDS = 4;

export const panelLetter = (panel: number) => String.fromCharCode(97 + panel);

export interface Page {
  /** Where each figure's marks will be. */
  plots: Plot[];
  cramped: boolean;
  /** Takes the figures again, so that dense layers can first be made for their plots. */
  draw(figures: Figure[], clipped: boolean[]): Drawing;
}

/** Lays out one figure, or several as lettered panels whose plots are all of one size. */
export function layOutPage(given: Figure[], style: Style, typeface: Typeface): Page {
  const type = typeface.typeAt(style.textSize);
  const look: DrawStyle = {
    theme: style.greyscale ? GREYS : PAPER,
    type,
    printed: true,
    patterned: style.greyscale,
  };
  const figures = given.map((figure, i) =>
    given.length > 1 ? { ...figure, title: `(${panelLetter(i)}) ${figure.title}` } : figure,
  );
  const whole = {
    left: EDGE,
    top: EDGE,
    width: style.width - 2 * EDGE,
    height: style.height - 2 * EDGE,
  };
  const common = figures.length > 1 ? commonLegend(figures) : undefined;
  const legend = placeLegend({ ...figures[0], layers: common ?? [] }, style.legend, whole, look);
  const columns = Math.min(style.columns, figures.length);
  const [x, y] = [sharingOf(figures, "x"), sharingOf(figures, "y")];

  /** A panel in its cell, with its title and any legend of its own. */
  function panelIn(cell: Plot, plot: Plot, i: number) {
    const title = placeTitle(figures[i].title, cell, plot, look);
    const layers = common ? [] : legendOf(figures[i]);
    const panelLegend = placeLegend({ ...figures[i], layers }, style.legend, title.rest, look);
    const [atLeft, atBottom] = [i % columns === 0, i + columns >= figures.length];
    const shows = {
      xTicks: !figures[i].x.hidden && (atBottom || !x.ticks),
      xTitle: !figures[i].x.hidden && (atBottom || !x.title),
      yTicks: atLeft || !y.ticks,
      yTitle: !figures[i].y.hidden && (atLeft || !y.title),
    };
    const panel: Panel = { figure: figures[i], cell: panelLegend.rest, shows };
    return { panel, headings: [...title.shapes, ...panelLegend.shapes] };
  }

  let margins: Margins[] = figures.map(() => ({ left: 0, right: 0, top: 0, bottom: 0 }));
  let grid = gridOf(margins, columns, legend.rest, GUTTER * type.size);
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    margins = grid.map(({ cell, plot }, i) => {
      const { panel } = panelIn(cell, plot, i);
      const needed = around(marginsOf(panel, plot, look), panel.cell, cell);
      // Margins only grow, so that the rounds settle.
      const grown = (side: keyof Margins) =>
        Math.max(needed[side], round > 1 ? margins[i][side] : 0);
      return {
        left: grown("left"),
        right: grown("right"),
        top: grown("top"),
        bottom: grown("bottom"),
      };
    });
    grid = gridOf(margins, columns, legend.rest, GUTTER * type.size);
  }

  return {
    plots: grid.map(({ plot }) => plot),
    cramped: Math.min(grid[0].plot.width, grid[0].plot.height) < MIN_PLOT * type.size,
    draw(final, clipped) {
      const groups = grid.flatMap(({ cell, plot }, i) => {
        const { panel, headings } = panelIn(cell, plot, i);
        const figure = { ...panel.figure, layers: final[i].layers };
        return [...drawPanel({ ...panel, figure }, plot, clipped[i], look), { shapes: headings }];
      });
      return {
        width: style.width,
        height: style.height,
        textSize: type.size,
        groups: [...groups, { shapes: legend.shapes }],
      };
    },
  };
}

/** Margins within an inner area, measured from the edges of an outer one. */
function around(margins: Margins, inner: Plot, outer: Plot): Margins {
  const [left, top] = [inner.left - outer.left, inner.top - outer.top];
  return {
    left: margins.left + left,
    top: margins.top + top,
    right: margins.right + outer.width - inner.width - left,
    bottom: margins.bottom + outer.height - inner.height - top,
  };
}

function gridOf(margins: Margins[], columns: number, area: Plot, gutter: number) {
  /** Along one direction: where each track's cell and plot start, and how long they are. */
  function tracks(
    count: number,
    trackOf: (panel: number) => number,
    sides: (keyof Margins)[],
    start: number,
    length: number,
  ) {
    const [before, after] = sides.map((side) =>
      range(count).map((track) =>
        Math.max(...margins.filter((_, i) => trackOf(i) === track).map((each) => each[side])),
      ),
    );
    const plot = Math.max(1, (length - sum(before) - sum(after) - (count - 1) * gutter) / count);
    let at = start;
    return range(count).map((track) => {
      const placed = {
        cellAt: at,
        cell: before[track] + plot + after[track],
        plotAt: at + before[track],
        plot,
      };
      at += placed.cell + gutter;
      return placed;
    });
  }
  const [columnOf, rowOf] = [(i: number) => i % columns, (i: number) => Math.floor(i / columns)];
  const across = tracks(columns, columnOf, ["left", "right"], area.left, area.width);
  const down = tracks(
    rowOf(margins.length - 1) + 1,
    rowOf,
    ["top", "bottom"],
    area.top,
    area.height,
  );
  return margins.map((_, i) => {
    const [x, y] = [across[columnOf(i)], down[rowOf(i)]];
    return {
      cell: { left: x.cellAt, top: y.cellAt, width: x.cell, height: y.cell },
      plot: { left: x.plotAt, top: y.plotAt, width: x.plot, height: y.plot },
    };
  });
}

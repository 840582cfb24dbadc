import { applyEdits, customColours } from "../../figures/edits";
import { columnsUsed, type Figure, type Size } from "../../figures/figure";
import { shownLayers } from "../../figures/hiding";
import type { SingleFigure, Viewport } from "../../figures/presentation";
import { type Edits, POINTS_PER_INCH } from "../../figures/style";
import type { Table } from "../../figures/table";
import { editedTable } from "../../figures/table-edits";
import type { Drawing } from "../../render/drawing";
import type { Plot } from "../../render/layout";
import { type Typeface, typefaceOf } from "../../render/print/fonts";
import { layOutPage } from "../../render/print/page";
import { sharedColours } from "../../render/print/series-colours";
import { withSharedRanges } from "../../render/print/sharing";
import { InputError } from "../../trace/errors";
import { upgraded } from "../../trace/expression/upgrade";
import { analysisById } from "../catalogue";
import { presentView } from "../presenting";
import type { WorkspaceOf } from "../recipes";
import { asInput, fork } from "../recipes";
import { runsUsedBy } from "../run-list";
import type { Compute } from "../runs";
import type { Pin, Recipe, TraceSetup } from "../saved";
import type { RunState } from "../state";
import type { Workspace } from "../workspace";

/** A pinned table or a figure's panel, with what it was made from. */
export interface Panel {
  recipe: Recipe;
  workspace: Workspace;
  /** The workspaces of the recipe's inputs. */
  others: Workspace[];
  /** The figure as the analysis gives it. */
  original?: Figure;
  /** As `Figure.log`. */
  log?: number;
  edits: Edits;
  notes: string[];
}

/** The runs of the panel's analysis that appear in it: as a series, a column or the whole figure. */
export function drawnRuns({ recipe, workspace, original, edits }: Panel): RunState[] {
  const runs = workspace.state.runs.filter((run) => run.analysis === recipe.analysis);
  if (analysisById(recipe.analysis).keeps !== "compared" || !original) return runs;
  const layers = shownLayers(original, edits.hidden);
  const columns = [original.id, ...columnsUsed({ ...original, layers })];
  return runs.filter(
    ({ label }) =>
      original.runs?.includes(label) ||
      layers.some(({ name }) => name.split(" ")[0] === label) ||
      columns.some((column) => column.startsWith(`${label}.`)),
  );
}

/** The drawn runs, and those that only filter or mark the panel's jobs. */
export function runsBehind(panel: Panel): RunState[] {
  const { rules, selection, computed = [], analysis } = panel.recipe;
  const drawn = drawnRuns(panel).map(({ label }) => label);
  const { runs } = panel.workspace.state;
  const used = runsUsedBy(runs, [...rules, ...selection, ...computed]);
  return runs.filter(
    (run) => run.analysis !== analysis || drawn.includes(run.label) || used.includes(run),
  );
}

const DENSE_DPI = 300;
/** Caps the resolution of large figures such as slides, which need no more. */
const MAX_DENSE_CELLS = 1_600_000;
const FORKS_KEPT = 4;
/** Converts print sizes to the pixel sizes from which analyses choose their time steps. */
const PIXELS_PER_EM = 13;

export interface PanelLayout extends Panel {
  original: Figure;
  /** With the user's edits, and the axis ranges shared with other panels. */
  figure: Figure;
  plot: Plot;
}

export interface TableLayout {
  pin: Pin;
  panel: Panel;
  /** As the analysis gives it, and as it is printed. */
  original: Table;
  table: Table;
}

/** A pinned figure, laid out for print. */
export interface FigureLayout {
  pin: Pin;
  panels: PanelLayout[];
  drawing: Drawing;
  typeface: Typeface;
  warnings: string[];
}

/** Makes figures again from their recipes. The browser and the command line both go through here. */
export class FigureBuilder {
  readonly #workspaceOf: WorkspaceOf;
  readonly #forks = new WeakMap<Workspace, Map<string, Workspace>>();

  constructor(workspaceOf: WorkspaceOf) {
    this.#workspaceOf = workspaceOf;
  }

  async layOut(pin: Pin, compute: Compute): Promise<FigureLayout> {
    const { style, panels } = pin;
    const warnings = new Set<string>();
    const warn = (message: string) => warnings.add(message);
    const typeface = await typefaceOf(style.font);
    const drafts = [];
    for (const { recipe, edits } of panels) {
      const draft = await this.#make(recipe, sizeOf(pin), {}, compute);
      const { x, zoomBounds } = applyEdits(draft.original, edits, warn);
      // On a zoomable axis an edited range acts as a zoom, so that the y axis fits it.
      const zooms = zoomBounds && (edits.xFrom || edits.xTo);
      const made = zooms
        ? await this.#make({ ...recipe, zoom: [x.from, x.to] }, sizeOf(pin), {}, compute)
        : draft;
      drafts.push({ ...made, edits });
    }

    for (const draft of drafts) {
      const stale = drawnRuns(draft).filter(({ outOfDate }) => outOfDate);
      if (stale.length > 0)
        warn(`Out of date: ${stale.map(({ label }) => label).join(", ")} ran under other rules.`);
    }
    const isFixed = (i: number, axis: "x" | "y") =>
      Boolean(panels[i].edits[`${axis}From`] || panels[i].edits[`${axis}To`]);
    const edited = drafts.map(({ original }, i) => applyEdits(original, panels[i].edits, warn));
    const recoloured = sharedColours(
      edited,
      panels.map(({ edits }) => customColours(edits)),
    );
    const layersOf = ({ layers }: Figure, i: number) => layers.map((layer) => recoloured(layer, i));
    const figures = withSharedRanges(edited, isFixed).map((figure, i) => ({
      ...figure,
      layers: layersOf(figure, i),
    }));
    const page = layOutPage(figures, style, typeface);
    if (page.cramped)
      warn(
        "The text leaves little room for the plot. Make the figure larger, or its text smaller.",
      );

    const panelLayouts: PanelLayout[] = [];
    for (const [i, draft] of drafts.entries()) {
      let [figure, { original }] = [figures[i], draft];
      if (original.layers.some(({ kind }) => kind === "grid")) {
        const dense = { ...cellsFor(page.plots[i], panels.length), x: figure.x, y: figure.y };
        ({ original } = await this.#make(draft.recipe, sizeOf(pin), { dense }, compute));
        figure = { ...figure, layers: layersOf(applyEdits(original, draft.edits, warn), i) };
      }
      panelLayouts.push({ ...draft, original, figure, plot: page.plots[i] });
    }
    const clipped = panels.map((_, i) => isFixed(i, "x") || isFixed(i, "y"));
    const drawing = page.draw(
      panelLayouts.map(({ figure }) => figure),
      clipped,
    );
    const lacking = new Set(textsOf(drawing).flatMap(typeface.missingGlyphs));
    if (lacking.size > 0) {
      warn(
        `The font ${typeface.name} lacks ${[...lacking].join(" ")}. A PDF shows a box there, and an SVG depends on the reader's fonts.`,
      );
    }
    return { pin, panels: panelLayouts, drawing, typeface, warnings: [...warnings] };
  }

  async layOutTable(pin: Pin, compute: Compute): Promise<TableLayout> {
    const [{ recipe, edits }] = pin.panels;
    const { present, ...made } = await this.#open(recipe, compute);
    const [run] = made.workspace.runs.of(analysisById(recipe.analysis)).slice(-1);
    const isWanted = ({ id }: Table) => id.normalize() === recipe.figure.normalize();
    for (let page = 0, count = 1; page < count; page++) {
      const { tables, pages, notes = [] } = await present({ sizes: {}, page });
      count = pages?.count ?? 1;
      const ofRun = page === count - 1 ? run?.result.tables : undefined;
      const original = tables.find(isWanted) ?? ofRun?.find(isWanted);
      if (!original) continue;
      const table = editedTable(original, pin.table ?? {});
      return { pin, panel: { ...made, edits, notes, log: original.log }, original, table };
    }
    throw new InputError(
      `${made.workspace.info.name} does not give the table ${recipe.figure}. Pin it again.`,
    );
  }

  /** A panel's figure with all the data behind it, over the ranges that it is printed with. */
  async withItems(
    { recipe, figure: { x, y } }: PanelLayout,
    pin: Pin,
    compute: Compute,
  ): Promise<Figure> {
    const dense = { columns: 1, rows: 1, x, y };
    return (await this.#make(recipe, sizeOf(pin), { items: true, dense }, compute)).original;
  }

  /** Brings back the rules and runs of a recipe. `present` then gives its analysis's page. */
  async #open(recipe: Recipe, compute: Compute) {
    const { analysis, parameters, zoom, camera, options, inputs = [], figure: id } = recipe;
    const workspace = await this.#forkFor(recipe, compute);
    const others: Workspace[] = [];
    for (const input of inputs) others.push(await this.#forkFor(input, compute));
    const selection = recipe.selection.map((clause) => ({
      ...clause,
      expression: upgraded(clause.expression, workspace.jobs),
    }));
    const [problem] = Object.values(workspace.select(selection).errors);
    if (problem)
      throw new InputError(`The selection of the figure ${id} cannot be applied. ${problem}`);
    const given = others.map((other, i) => asInput(other, inputs[i].name, inputs[i].source));
    const present = (viewport: Viewport) =>
      presentView(
        workspace,
        analysis,
        parameters,
        selection,
        { zoom, camera, options, ...viewport },
        given,
      );
    return { recipe, workspace, others, present };
  }

  async #make(recipe: Recipe, size: Size, request: Omit<SingleFigure, "figure">, compute: Compute) {
    const id = recipe.figure;
    const { workspace, others, present } = await this.#open(recipe, compute);
    const { figures, notes = [] } = await present({
      sizes: { [id]: size },
      only: { ...request, figure: id },
    });
    const original = figures.find((figure) => figure.id.normalize() === id.normalize());
    if (!original || original.missing) {
      throw new InputError(
        `${workspace.info.name} does not give the figure ${id}. ${original?.missing ?? "Pin it again."}`,
      );
    }
    return { recipe, workspace, others, original, notes, log: original.log };
  }

  async #forkFor(recipe: TraceSetup & { source: string }, compute: Compute): Promise<Workspace> {
    const workspace = this.#workspaceOf(recipe.source);
    const forks = this.#forks.get(workspace) ?? new Map<string, Workspace>();
    const key = JSON.stringify([recipe.computed, recipe.rules, recipe.runs]);
    const forked = forks.get(key) ?? (await fork(workspace, recipe, compute, this.#workspaceOf));
    forks.delete(key);
    this.#forks.set(workspace, new Map([...forks, [key, forked] as const].slice(-FORKS_KEPT)));
    return forked;
  }
}

function sizeOf({ style, panels }: Pin): Size {
  const columns = Math.min(style.columns, panels.length);
  const scale = PIXELS_PER_EM / style.textSize;
  return {
    width: (scale * style.width) / columns,
    height: (scale * style.height) / Math.ceil(panels.length / columns),
  };
}

function cellsFor({ width, height }: Plot, panels: number) {
  const perPoint = Math.min(
    DENSE_DPI / POINTS_PER_INCH,
    Math.sqrt(MAX_DENSE_CELLS / panels / width / height),
  );
  return { columns: Math.ceil(width * perPoint), rows: Math.ceil(height * perPoint) };
}

function textsOf({ groups }: Drawing): string[] {
  return groups.flatMap(({ shapes }) =>
    shapes.flatMap((shape) => (shape.kind === "text" ? [shape.text] : [])),
  );
}

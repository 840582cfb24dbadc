import type { Clause, Selection } from "../query/selection";
import type { Measure, Unit } from "../trace/columns";
import type { Axis, Figure, Size } from "./figure";
import type { ReportSummary } from "./report";
import type { Table } from "./table";

export interface Viewport {
  /** The size of each figure on screen, by its id. */
  sizes: Record<string, Size>;
  /** A figure that has no size yet will be asked for again, once it has been laid out. */
  isOnScreen?: boolean;
  zoom?: [number, number];
  camera?: Figure["camera"];
  /** Choices that need no new run, such as the column that colours a chart. */
  options?: Record<string, string>;
  /** If unset, the page that shows the selected class. */
  page?: number;
  /** Asks for the page that holds this figure. */
  seek?: string;
  only?: SingleFigure;
}

/** Asks for one figure, as an export needs it. The others may then be left out. */
export interface SingleFigure {
  figure: string;
  /** Asks for `Layer.items`, which are too many to make on every brush. */
  items?: boolean;
  /** The cells that a dense layer is to have, and the axes that it will be drawn on. */
  dense?: { columns: number; rows: number; x: Axis; y: Axis };
}

export interface Stat {
  label: string;
  unit: Unit;
  value: number;
  /** Over the whole workload, while a selection narrows `value`. */
  all?: number;
  /** The jobs that `value` covers, where it is unknown for some. */
  jobs?: number;
}

/** A menu for one of `Viewport.options`. */
export interface Menu {
  name: string;
  label: string;
  value: string;
  choices: [value: string, text: string][];
}

/** The changes that a view's button makes to exclude the picked jobs. */
export interface Exclusion {
  /** As in "shift" or "2 anomalies". */
  noun: string;
  rules: { name: string; expression: string }[];
  /** The selection afterwards. An empty expression removes its clause. */
  clauses: Clause[];
}

/** Figures or tables under the names that a view lays them out by. */
export interface Named<Item> {
  [name: string]: Item | undefined | Item[] | Named<Item>[];
}

/**
 * A part of a page that is too slow for each move of a brush can be given as a function. On a large
 * log it is then made after the rest, once the brush has paused.
 */
export type Deferrable<Part> = Part | (() => Part);

/** For a part that is slow only under a selection. */
export const deferredIfSelected = <Part>(
  { clauses }: Selection,
  make: () => Part,
): Deferrable<Part> => (clauses.length > 0 ? make : make());

export type Made<Part> = Part extends () => infer Value ? Value : Part;

/** What `present` gives. A view finds its figures and tables by their names, which are type-checked. */
export interface Page {
  figures?: Record<string, Deferrable<Named<Figure>[string]>>;
  tables?: Record<string, Deferrable<Table> | Named<Table>[string]>;
  stats?: Deferrable<Stat[]>;
  /** For a live analysis: the notes that a methods paragraph must include about its figures. */
  notes?: string[];
  /** `focus` is the figure that shows the selected class. */
  pages?: { page: number; count: number; focus?: string };
  /** The time range to zoom to in order to see the selection. */
  span?: [number, number];
  report?: Deferrable<ReportSummary>;
  /** The names of the colours that all its figures share. */
  legend?: string[];
  menus?: Menu[];
  exclusion?: Exclusion;
}

/**
 * A page with its figures and tables flattened into lists. `named` keeps the original structure.
 */
export interface Presentation extends Omit<Page, "figures" | "tables" | "report"> {
  figures: Figure[];
  tables: Table[];
  stats: Stat[];
  report?: ReportSummary;
  named: { figures: Named<Figure>; tables: Named<Table> };
}

function listOf<Item extends { id: string }>(named: Named<Item> = {}): Item[] {
  return Object.values(named)
    .flat()
    .flatMap((each) =>
      typeof each?.id === "string" ? [each as Item] : listOf(each as Named<Item> | undefined),
    );
}

const isDeferred = (part: unknown): part is () => unknown => typeof part === "function";
const made = <Part>(part: Part) => (isDeferred(part) ? part() : part) as Made<Part>;

const mapParts = <Part, Mapped>(named: Record<string, Part> = {}, map: (part: Part) => Mapped) =>
  Object.fromEntries(Object.entries(named).map(([name, part]) => [name, map(part)]));

/** With every deferred part made. */
export function presentationOf({ stats = [], report, ...page }: Page): Presentation {
  const named = { figures: mapParts(page.figures, made), tables: mapParts(page.tables, made) };
  return {
    ...page,
    stats: made(stats),
    report: made(report),
    figures: listOf(named.figures),
    tables: listOf(named.tables),
    named,
  };
}

/** The names of a page's deferred parts. */
export interface DeferredNames {
  figures: string[];
  tables: string[];
  others: ("stats" | "report")[];
}

/** A page's deferred parts and its other parts, each as a page. */
export function splitPage(page: Page): { now: Page; later: Page; names?: DeferredNames } {
  const { figures = {}, tables = {} } = page;
  const only = (wanted: boolean): Page => {
    const kept = <Part>(part: Part) => (isDeferred(part) === wanted ? part : undefined);
    return {
      figures: mapParts(figures, kept),
      tables: mapParts(tables, kept),
      stats: kept(page.stats),
      report: kept(page.report),
    };
  };
  const names = {
    figures: Object.keys(figures).filter((name) => isDeferred(figures[name])),
    tables: Object.keys(tables).filter((name) => isDeferred(tables[name])),
    others: (["stats", "report"] as const).filter((name) => isDeferred(page[name])),
  };
  const hasAny = Object.values(names).flat().length > 0;
  return { now: { ...page, ...only(false) }, later: only(true), names: hasAny ? names : undefined };
}

/**
 * An analysis's declared values, for the selected jobs if `selected` is given. Unknown values are
 * omitted.
 */
export function statsOf(
  values: Record<string, Measure>,
  all: Record<string, number>,
  selected?: Record<string, number>,
): Stat[] {
  return Object.entries(values)
    .filter(([name]) => !Number.isNaN(all[name]))
    .map(([name, measure]) => ({
      ...measure,
      value: (selected ?? all)[name],
      all: selected && all[name],
    }));
}

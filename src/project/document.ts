import type { Row } from "../figures/table";
import { type Cluster, updatedCluster } from "../trace/cluster/tables";
import { runsUsedBy } from "./run-list";
import type {
  Computed,
  Document,
  Pin,
  Recipe,
  Rule,
  RunRecipe,
  SavedModule,
  SavedSource,
  SavedView,
  TraceSetup,
} from "./saved";

/** A source's files. A source with no `files` is itself a single file. */
export function filesOfSource<File extends { name: string; size: number; sha256: string }>(source: {
  name: string;
  size: number;
  sha256: string;
  files?: File[];
}) {
  const { name, size, sha256, files } = source;
  return files ?? ([{ name, size, sha256 }] as File[]);
}

/** A figure's recipe, a run's, an input's, or a trace's setup. */
interface AnyRecipe {
  source?: string;
  computed?: Computed[];
  inputs?: AnyRecipe[];
  runs?: AnyRecipe[];
  needs?: AnyRecipe[];
}

/** The hashes of the sources that a recipe names, at any depth. */
export function sourcesIn({ source, computed = [], ...parts }: AnyRecipe): string[] {
  const { inputs = [], runs = [], needs = [] } = parts;
  const own = [source, ...computed.map(({ table }) => table)].filter((id) => id !== undefined);
  return [...new Set([...own, ...[...inputs, ...runs, ...needs].flatMap(sourcesIn)])];
}

export const sourcesOfPin = ({ panels }: Pin) => panels.flatMap(({ recipe }) => sourcesIn(recipe));

// All of a user's work is one immutable value, which the project file holds. These are its edits.

export type { Document };

export type Edit = (document: Document) => Document;

export const EMPTY: Document = { sources: [], figures: [] };

/** JSON with sorted keys, for comparing values. */
export function keyOf(data: unknown): string {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(data, sorted);
}

export const sourceIn = ({ sources }: Pick<Document, "sources">, id?: string) =>
  sources.find(({ sha256 }) => sha256 === id);

/** The hashes of the files that a document names. */
export const filesIn = ({ sources }: Document) =>
  sources.flatMap(filesOfSource).map(({ sha256 }) => sha256);

export const pinsUsing = ({ figures }: Document, id: string) =>
  figures.filter((pin) => sourcesOfPin(pin).includes(id));

export const editSource =
  (id: string, change: (source: SavedSource) => Partial<SavedSource>): Edit =>
  (document) => ({
    ...document,
    sources: document.sources.map((source) =>
      source.sha256 === id ? { ...source, ...change(source) } : source,
    ),
  });

export const editView = (id: string, analysis: string, change: Partial<SavedView>) =>
  editSource(id, ({ views }) => ({
    views: {
      ...views,
      [analysis]: { parameters: {}, inputs: [], ...views?.[analysis], ...change },
    },
  }));

export const editPins =
  (change: (pins: Pin[]) => Pin[]): Edit =>
  (document) => ({ ...document, figures: change(document.figures) });

export const composeEdits =
  (...edits: Edit[]): Edit =>
  (document) =>
    edits.reduce((edited, edit) => edit(edited), document);

/** Adds a source, replacing any with the same hash. */
export const putSource =
  (source: SavedSource): Edit =>
  (document) => ({
    ...document,
    sources: sourceIn(document, source.sha256)
      ? document.sources.map((each) => (each.sha256 === source.sha256 ? source : each))
      : [...document.sources, source],
  });

/** A source that pinned figures or saved reports need stays listed, as closed. */
export const closeSource =
  (id: string): Edit =>
  (document) => {
    const isNeeded =
      pinsUsing(document, id).length > 0 ||
      document.reports?.some(({ table, rates }) => table === id || rates === id);
    const sources = document.sources.flatMap((source) => {
      if (source.sha256 !== id) return withoutRunsOn(id, source);
      return isNeeded ? { ...source, closed: true as const } : [];
    });
    const open = sources.filter(({ closed }) => !closed);
    const other = (open.findLast(({ kind }) => kind === "jobs") ?? open.at(-1))?.sha256;
    return { ...document, sources, active: document.active === id ? other : document.active };
  };

/**
 * Removes the columns and runs that need a closed source. A run that had it as an input keeps its
 * parameters, and is made again when it is next shown.
 */
function withoutRunsOn(id: string, source: SavedSource): SavedSource {
  const lost = source.runs.filter((run) => sourcesIn(run).includes(id));
  const computed = source.computed?.filter(({ table }) => table !== id);
  if (lost.length === 0 && computed?.length === source.computed?.length) return source;
  const views = lost
    .filter(({ inputs }) => inputs?.some((input) => input.source === id))
    .map(({ analysis, parameters, inputs = [] }) => [
      analysis,
      { parameters, inputs: inputs.map(({ name, source }) => ({ name, source })) },
    ]);
  return {
    ...source,
    computed,
    runs: source.runs.filter((run) => !lost.includes(run)),
    views: { ...source.views, ...Object.fromEntries(views) },
  };
}

/** Removes a source, and the pinned figures that need it. */
export const removeSource =
  (id: string): Edit =>
  (document) => {
    const { sources, figures, ...rest } = closeSource(id)(document);
    const lost = pinsUsing(document, id);
    return {
      ...rest,
      sources: sources.filter(({ sha256 }) => sha256 !== id),
      figures: figures.filter((pin) => !lost.includes(pin)),
    };
  };

function withSourceReplaced<T>(value: T, from: string, to: string): T {
  return JSON.parse(JSON.stringify(value), (key, each) =>
    ["source", "table", "rates", "active"].includes(key) && each === from ? to : each,
  );
}

/** Copies a source's work to another, and points views and reports at that one. Pins are unchanged. */
export const transferWork =
  (from: string, to: string): Edit =>
  (document) => {
    const old = sourceIn(document, from);
    if (!old || from === to) return document;
    const { computed, rules, runs, views, display, cluster, shortName } = old;
    const inherit = editSource(to, () => ({
      computed,
      rules,
      runs,
      views,
      display,
      cluster,
      shortName,
    }));
    const { figures, ...rest } = inherit(document);
    return { ...withSourceReplaced(rest, from, to), figures };
  };

/** Like `transferWork`, but it also moves the pinned figures, and removes the old source. */
export const replaceSource = (from: string, to: string): Edit =>
  composeEdits(
    editPins((pins) => withSourceReplaced(pins, from, to)),
    transferWork(from, to),
    removeSource(from),
  );

/** With no rows, a study's table goes back to its defaults. */
export const putTable =
  (id: string, rows?: Row[]): Edit =>
  ({ tables: { [id]: _, ...others } = {}, ...document }) => ({
    ...document,
    tables: rows ? { ...others, [id]: rows } : others,
  });

/** Each given table replaces the trace's own. With none, all are inferred again. */
export const putCluster = (id: string, tables?: Cluster) =>
  editSource(id, ({ cluster }) => ({ cluster: tables && updatedCluster(cluster, tables) }));

/** Replaces the module called `name`, or adds one. With no `module`, it removes that one. */
export const putModule =
  (name: string, module?: SavedModule): Edit =>
  ({ modules = [], ...document }) => {
    const place = modules.findIndex((each) => each.name === name);
    const changed = modules.toSpliced(
      place < 0 ? modules.length : place,
      1,
      ...(module ? [module] : []),
    );
    return { ...document, modules: changed };
  };

export const putRun = (id: string, run: RunRecipe, replaced: string[]) =>
  editSource(id, ({ runs }) => ({
    runs: [...runs.filter(({ label }) => !replaced.includes(label)), run],
  }));

/** Appends a project's figures. Its sources, reports, tables and modules replace matching ones. */
export const addProject =
  ({ sources, figures, active, reports = [], tables, modules = [], style }: Document): Edit =>
  (document) => {
    const pinned = document.figures.map(keyOf);
    const current = document.reports?.filter(
      ({ name }) => !reports.some((each) => each.name === name),
    );
    const added = sources.filter(({ closed, sha256 }) => !closed || !sourceIn(document, sha256));
    return {
      ...composeEdits(
        ...added.map(putSource),
        ...modules.map((each) => putModule(each.name, each)),
      )(document),
      active: active ?? document.active,
      figures: [...document.figures, ...figures.filter((pin) => !pinned.includes(keyOf(pin)))],
      reports: [...(current ?? []), ...reports],
      tables: { ...document.tables, ...tables },
      style: style ?? document.style,
    };
  };

/**
 * Gives a source the rules and runs that a figure was pinned with. Its other rules are switched off.
 * The other runs of the figure's analysis go, unless a rule or a column uses them.
 */
const restoreSetup = (wanted: TraceSetup & { source: string; analysis?: string }) =>
  editSource(wanted.source, (current) => {
    const used = wanted.computed ?? [];
    const computed = [
      ...used,
      ...(current.computed ?? []).filter(({ name }) => !used.some((each) => each.name === name)),
    ];
    const isIn = (rules: Rule[], { expression }: Rule) =>
      rules.some((rule) => rule.expression === expression);
    const rules = [
      ...current.rules.map((rule) => ({ ...rule, enabled: isIn(wanted.rules, rule) })),
      ...wanted.rules.filter((rule) => !isIn(current.rules, rule)),
    ];
    const pinned = runsUsedBy(current.runs, [...rules, ...computed]);
    const others = current.runs.filter(
      (run) =>
        !wanted.runs.some(({ label }) => label === run.label) &&
        (run.analysis !== wanted.analysis || pinned.includes(run)),
    );
    return { computed, rules, runs: [...others, ...wanted.runs], closed: undefined };
  });

/** Sets the work as it was when a figure was pinned. */
export function reopenRecipe(recipe: Recipe): Edit {
  const { source, analysis, parameters, runs, inputs = [], zoom, camera, options } = recipe;
  const by = parameters.by ?? runs.findLast((run) => run.analysis === analysis)?.parameters.by;
  return composeEdits(
    ...[...inputs, recipe].map(restoreSetup),
    editView(source, analysis, {
      parameters,
      inputs: inputs.map(({ name, source }) => ({ name, source })),
    }),
    editSource(source, ({ display }) => ({
      display: {
        ...display,
        by: by === undefined ? display?.by : String(by),
        camera,
        options,
        zooms: { ...display?.zooms, [analysis]: zoom },
      },
    })),
    (document) => ({ ...document, active: source }),
  );
}

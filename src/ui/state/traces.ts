import { createContext, useContext } from "react";
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { ImportSettings } from "../../formats/settings";
import { filesOfSource, keyOf, sourceIn } from "../../project/document";
import type { GivenFile } from "../../project/loader";
import { runsUsedBy } from "../../project/run-list";
import { isSample } from "../../project/sample-ids";
import type {
  Display,
  RunRecipe,
  RunRequest,
  SavedFile,
  SavedSource,
  SavedView,
} from "../../project/saved";
import type { LiveState } from "../../project/state";
import type { Cluster } from "../../trace/cluster/tables";
import { DEFAULT_GROUPINGS } from "../../trace/grouping-names";
import type { ResourceId } from "../../trace/resources";
import { changeWithoutUndo, currentDocument } from "./history";

// The tab's state outside the document. None of it is saved.

export type HashedFile = GivenFile & SavedFile;

/** A source that the worker has read. */
export interface Loaded {
  /** Identifies the name and settings that it was read with. */
  readKey: string;
  /** Set once the worker has applied the rules. */
  state?: LiveState;
  /** The user opened its file directly, and not because a project needed it. */
  dropped?: boolean;
  /** By analysis, the error of a last attempt that failed, or "" if it was cancelled. */
  attempts: Record<string, string>;
  /** By analysis, the labels of the unfinished runs that its preview shows. */
  previewed?: Record<string, string[]>;
  /** Why a saved run is not being restored: an error message, or "" if the user cancelled. */
  stalled: Map<RunRecipe, string>;
  /** The id of a reopened pin's figure, until its view has scrolled to it. */
  targetFigure?: string;
}

/** A source in the document, combined with its state in the worker. */
export interface OpenTrace
  extends LiveState,
    Omit<Loaded, "state">,
    Pick<Display, "camera" | "options" | "capacities"> {
  /** Its file's SHA-256, or one made from those of its files. */
  id: string;
  settings: ImportSettings;
  /** The field that every view groups jobs by. */
  by: string;
  /** What size and use mean in every view. */
  resource: ResourceId;
  /** By analysis id, the parameters and inputs of each view. */
  views: Record<string, SavedView>;
  /** All its runs. `runs` has only those with a result. */
  recipes: RunRecipe[];
  requests: RunRequest[];
  cluster?: Cluster;
}

export interface Work {
  open: OpenTrace[];
  /** The trace on screen. */
  activeId?: string;
  /** By hash, every file that the tab has been given. */
  files: Map<string, Blob>;
  /** By source, why it is paused. It is not read until the user asks. */
  paused: Map<string, string>;
}

export const loaded = new Map<string, Loaded>();

export const useWork = create<Work>(() => ({ open: [], files: new Map(), paused: new Map() }));

export const TraceContext = createContext<OpenTrace | undefined>(undefined);

export function useTrace(): OpenTrace {
  const trace = useContext(TraceContext);
  if (!trace) throw new Error("No trace is open.");
  return trace;
}

export function traceById(id?: string): OpenTrace | undefined {
  return useWork.getState().open.find((trace) => trace.id === id);
}

export const activeTrace = () => traceById(useWork.getState().activeId);

export function activate(id: string): void {
  if (currentDocument().active !== id)
    changeWithoutUndo((document) => ({ ...document, active: id }));
}

export const readKeyOf = ({ name, settings = {} }: Pick<SavedSource, "name" | "settings">) =>
  keyOf([name, settings]);

/** Those of a source's files that the tab holds. The sample has none. */
export function filesOf(id: string): HashedFile[] {
  const source = sourceIn(currentDocument(), id);
  return (source ? filesOfSource(source) : []).flatMap((file) => {
    const content = useWork.getState().files.get(file.sha256);
    return content ? { ...file, content } : [];
  });
}

export const hasAllFiles = (source: SavedSource, { files }: Work = useWork.getState()) =>
  filesOfSource(source).every(({ sha256 }) => isSample(sha256) || files.has(sha256));

/** Whether the source is open, or can be opened without the user's help. */
export const isReadable = (source: SavedSource, work = useWork.getState()) =>
  !source.closed && !work.paused.has(source.sha256) && hasAllFiles(source, work);

export const waitingRuns = ({ recipes, waiting }: OpenTrace, analysis?: string) =>
  recipes.filter(
    (run) => waiting.includes(run.label) && run.analysis === (analysis ?? run.analysis),
  );

/** Until these have results, the views would show jobs that the rules leave out. */
export function runsAwaitedByRules(trace: OpenTrace): RunRecipe[] {
  const unapplied = trace.rules.filter(
    (rule) => rule.enabled && trace.problems.has(rule.expression),
  );
  return unapplied.length > 0
    ? runsUsedBy(waitingRuns(trace), [...unapplied, ...trace.computed])
    : [];
}

export function updateLoaded(id: string, change: (entry: Loaded) => Partial<Loaded>): void {
  const entry = loaded.get(id);
  if (entry) Object.assign(entry, change(entry));
  publish();
}

const NONE = { computed: [], requests: [], settings: {}, views: {} };

function defaultGrouping({ fields, info }: LiveState, { runs }: SavedSource): string {
  const searched = runs.findLast(({ analysis }) => analysis === "anomalies")?.parameters.by;
  const text = fields.find(({ key, unit }) => unit === "text" && key !== "status")?.key;
  return String(searched ?? DEFAULT_GROUPINGS.find((key) => info.known[key]) ?? text ?? "weekday");
}

/** Rebuilds `open`. A trace keeps its identity on a zoom or page change, so a pan renders one view. */
export function publish(): void {
  const document = currentDocument();
  const open = document.sources.flatMap((source) => {
    const { sha256: id, display } = source;
    const { state, ...entry } = loaded.get(id) ?? ({} as Loaded);
    if (!state) return [];
    const trace: OpenTrace = {
      ...state,
      ...entry,
      id,
      rules: source.rules,
      recipes: source.runs,
      cluster: source.cluster,
      requests: source.requests ?? NONE.requests,
      computed: source.computed ?? NONE.computed,
      settings: source.settings ?? NONE.settings,
      views: source.views ?? NONE.views,
      by: display?.by ?? defaultGrouping(state, source),
      resource: display?.resource ?? state.resources[0],
      capacities: display?.capacities,
      camera: display?.camera,
      options: display?.options,
    };
    const before = traceById(id);
    return before && shallow(before, trace) ? before : trace;
  });
  const active = sourceIn(document, document.active);
  const shown = active && isReadable(active) ? active.sha256 : open.at(-1)?.id;
  const activeId = open.find(({ id }) => id === shown)?.id;
  const before = useWork.getState();
  if (activeId !== before.activeId || !shallow(before.open, open))
    useWork.setState({ open, activeId });
}

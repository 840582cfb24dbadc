import { createContext, useContext } from "react";
import { create } from "zustand";
import { sourcesOfPin } from "../../result/saved-files";
import type {
  GivenFile,
  ImportSettings,
  Pin,
  ProjectContent,
  SavedFile,
  SavedReport,
  SavedSource,
  SavedView,
  WorkspaceState,
} from "../../workers/client";
import { setClauses } from "./route";

export type HeldFile = GivenFile & SavedFile;

export interface OpenTrace extends WorkspaceState {
  /** Its file's SHA-256, or one made from those of its files. */
  id: string;
  /** None for the sample. */
  files: HeldFile[];
  settings: ImportSettings;
  /** A project has taken it as one of its sources. */
  adopted?: boolean;
  /** The text field that classes are made by, in every view. */
  by: string;
  /** For each analysis that has been started, why its last attempt failed, or "". */
  attempts: Record<string, string>;
  /** By analysis, what the live ones are shown with. */
  views: Record<string, SavedView>;
  /** Where the 3-D scatter is seen from. */
  camera?: [number, number];
  /** What has been chosen for the figures, such as the column that colours them. */
  options?: Record<string, string>;

  /** The figure of a reopened pin, until its view has shown it. */
  sought?: string;
}

export interface Work {
  open: OpenTrace[];
  activeId?: string;
  /** Sources of the project whose files are not open. */
  missing: SavedSource[];
  /** By hash, the files that have come for missing sources which need more. */
  atHand: Map<string, Blob>;
  pins: Pin[];
  reports: SavedReport[];
  /** By id, the tables of the studies that the user has changed, as their parameters hold them. */
  tables: Record<string, string>;
}

export const useWork = create<Work>(() => ({
  open: [],
  missing: [],
  atHand: new Map(),
  pins: [],
  reports: [],
  tables: {},
}));

export const TraceContext = createContext<OpenTrace | undefined>(undefined);

export function useTrace(): OpenTrace {
  const trace = useContext(TraceContext);
  if (!trace) throw new Error("No trace is open.");
  return trace;
}

export function traceById(id: string): OpenTrace | undefined {
  return useWork.getState().open.find((trace) => trace.id === id);
}

export function updateTrace(id: string, change: (trace: OpenTrace) => Partial<OpenTrace>): void {
  useWork.setState(({ open }) => ({
    open: open.map((trace) => (trace.id === id ? { ...trace, ...change(trace) } : trace)),
  }));
}

/** A selection belongs to its trace, except that one from a link waits for the first. */
export function activate(id: string | undefined): void {
  const { activeId } = useWork.getState();
  if (activeId !== undefined && activeId !== id) setClauses([]);
  useWork.setState({ activeId: id });
}

export function savedSource(trace: OpenTrace): SavedSource {
  const { id, files, settings, info, computed, rules, runs, views } = trace;
  const isOneWholeFile = files.every(({ sha256 }) => sha256 === id);
  return {
    name: info.name,
    size: files.reduce((sum, { size }) => sum + size, 0),
    sha256: id,
    files: isOneWholeFile ? undefined : files.map(({ content, ...file }) => file),
    settings: JSON.stringify(settings) === "{}" ? undefined : settings,
    computed: computed.length > 0 ? computed : undefined,
    rules,
    runs,
    views: Object.keys(views).length > 0 ? views : undefined,
  };
}

/** By hash, every file that the work holds. */
export function heldFiles({ open, atHand }: Work): Map<string, Blob> {
  const own = open.flatMap(({ files }) =>
    files.map(({ sha256, content }) => [sha256, content] as const),
  );
  return new Map([...atHand, ...own]);
}

export function projectContent(work: Work): ProjectContent {
  const { open, missing, activeId, pins, reports, tables } = work;
  const settled = open.filter(({ id }) => !missing.some(({ sha256 }) => sha256 === id));
  return {
    sources: [...settled.map(savedSource), ...missing],
    active: activeId,
    figures: pins,
    reports: reports.length > 0 ? reports : undefined,
    tables: Object.keys(tables).length > 0 ? tables : undefined,
  };
}

export const usesSource = (id: string) => (pin: Pin) => sourcesOfPin(pin).includes(id);

import { createContext, useContext } from "react";
import { create } from "zustand";
import type { Pin, ProjectContent, SavedSource, WorkspaceState } from "../../workers/client";
import { setClauses } from "./route";

export interface OpenTrace extends WorkspaceState {
  /** Its file's SHA-256. */
  id: string;
  /** Absent for the sample. */
  file?: Blob;
  /** A project has taken it as one of its sources. */
  adopted?: boolean;
  /** The text field that classes are made by, in every view. */
  by: string;
  /** For each analysis that has been started, why its last attempt failed, or "". */
  attempts: Record<string, string>;
  /** The stretch of time that Simulate shows. */
  zoom?: [number, number];
  /** The figure of a reopened pin, until its view has shown it. */
  sought?: string;
}

export interface Work {
  open: OpenTrace[];
  activeId?: string;
  /** Sources of the project whose files are not open. */
  missing: SavedSource[];
  pins: Pin[];
}

export const useWork = create<Work>(() => ({ open: [], missing: [], pins: [] }));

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

export function savedSource({ id, file, info, rules, runs }: OpenTrace): SavedSource {
  return { name: info.name, size: file?.size ?? 0, sha256: id, rules, runs };
}

export function projectContent({ open, missing, activeId, pins }: Work): ProjectContent {
  const settled = open.filter(({ id }) => !missing.some(({ sha256 }) => sha256 === id));
  return { sources: [...settled.map(savedSource), ...missing], active: activeId, figures: pins };
}

export const usesSource = (id: string) => (pin: Pin) =>
  pin.panels.some(({ recipe }) => recipe.source === id);

import { createContext, useContext } from "react";
import { create } from "zustand";
import { type Rule, type Source, traces, type WorkspaceState } from "../../workers/client";
import { dismiss, messageOf, notify } from "./notices";
import { setClauses } from "./route";
import { asTask, cancelTask, useTasks } from "./tasks";

export interface OpenTrace extends WorkspaceState {
  id: number;
  /** The rules before each change, for Undo. */
  earlierRules: Rule[][];
  /** The text field that classes are made by, in every view. */
  by: string;
  /** For each analysis that has been started, why its last attempt failed, or "". */
  attempts: Record<string, string>;
}

export const useTraces = create<{ open: OpenTrace[]; activeId?: number }>(() => ({ open: [] }));

export const TraceContext = createContext<OpenTrace | undefined>(undefined);

export function useTrace(): OpenTrace {
  const trace = useContext(TraceContext);
  if (!trace) throw new Error("No trace is open.");
  return trace;
}

export function updateTrace(id: number, change: (trace: OpenTrace) => Partial<OpenTrace>): void {
  useTraces.setState(({ open }) => ({
    open: open.map((trace) => (trace.id === id ? { ...trace, ...change(trace) } : trace)),
  }));
}

/** A selection belongs to its trace, except that one from a link waits for the first. */
export function activate(id: number | undefined): void {
  const { activeId } = useTraces.getState();
  if (activeId !== undefined && activeId !== id) setClauses([]);
  useTraces.setState({ activeId: id });
}

export async function openSources(sources: Source[]): Promise<void> {
  dismiss();
  for (const source of sources) {
    const name = source === "sample" ? "the sample" : source.name;
    try {
      const trace = await asTask(`Reading ${name}`, "open", async (id, onProgress) =>
        fresh(id, await traces.open(id, source, onProgress)),
      );
      if (!trace) return;
      useTraces.setState(({ open }) => ({ open: [...open, trace] }));
      activate(trace.id);
    } catch (error) {
      const message = messageOf(error);
      notify(message.startsWith(name) ? message : `Could not read ${name}. ${message}`);
    }
  }
}

function fresh(id: number, state: WorkspaceState): OpenTrace {
  const texts = state.fields.filter(({ unit }) => unit === "text").map(({ key }) => key);
  const by = texts.find((key) => key !== "status") ?? "user";
  return { ...state, id, earlierRules: [], by, attempts: {} };
}

export function closeTrace(id: number): void {
  for (const task of useTasks.getState().tasks)
    if (task.topic.startsWith(`${id} `)) cancelTask(task.id);
  const open = useTraces.getState().open.filter((trace) => trace.id !== id);
  activate(open.at(-1)?.id);
  useTraces.setState({ open });
  traces.close(id).catch(notify);
}

async function applyRules(id: number, rules: Rule[], earlierRules: Rule[][]): Promise<void> {
  const state = await traces.setRules(id, rules);
  updateTrace(id, () => ({ ...state, earlierRules }));
}

export function changeRules(trace: OpenTrace, rules: Rule[]): Promise<void> {
  return applyRules(trace.id, rules, [...trace.earlierRules, trace.rules]);
}

export function undoRules({ id, earlierRules }: OpenTrace): Promise<void> {
  return applyRules(id, earlierRules.at(-1) ?? [], earlierRules.slice(0, -1));
}

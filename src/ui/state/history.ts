import { create } from "zustand";
import { type Pin, type Rule, type RunRecipe, traces } from "../../workers/client";
import { asTask } from "./tasks";
import { type OpenTrace, traceById, updateTrace, useWork } from "./traces";

/** What one step changed, as it was on the step's other side. */
interface Step {
  pins?: Pin[];
  /** With the runs that the rules use, which may be gone by the time that the step is taken again. */
  trace?: { id: string; rules: Rule[]; runs: RunRecipe[] };
}

export const useHistory = create<{ undo: Step[]; redo: Step[]; moving: boolean }>(() => ({
  undo: [],
  redo: [],
  moving: false,
}));

export function rulesStep({ id, rules, runs }: OpenTrace): Step {
  return { trace: { id, rules, runs: runs.filter(({ pinned }) => pinned) } };
}

export function record(before: Step): void {
  useHistory.setState(({ undo }) => ({ undo: [...undo, before], redo: [] }));
}

/** Steps may refer to a trace, so they end when one goes. */
export function forgetHistory(): void {
  useHistory.setState({ undo: [], redo: [] });
}

export function changePins(change: (pins: Pin[]) => Pin[]): void {
  const { pins } = useWork.getState();
  record({ pins });
  useWork.setState({ pins: change(pins) });
}

export async function changeRules(trace: OpenTrace, rules: Rule[]): Promise<void> {
  const state = await traces.setRules(trace.id, rules);
  record(rulesStep(trace));
  updateTrace(trace.id, () => state);
}

/** False if it was cancelled. */
export async function restoreTrace(
  id: string,
  wanted: { rules: Rule[]; runs: RunRecipe[]; analysis?: string },
): Promise<boolean> {
  const state = await asTask("Restoring rules and runs", `${id} restore`, (task, onProgress) =>
    traces.restore(task, id, wanted, onProgress),
  );
  if (state) updateTrace(id, () => state);
  return state !== undefined;
}

export async function move(direction: "undo" | "redo"): Promise<void> {
  const { [direction]: steps, moving } = useHistory.getState();
  const step = steps.at(-1);
  if (!step || moving) return;
  const trace = step.trace && traceById(step.trace.id);
  const back: Step = { pins: step.pins && useWork.getState().pins, ...(trace && rulesStep(trace)) };
  useHistory.setState({ moving: true });
  try {
    if (step.trace && !(await restoreTrace(step.trace.id, step.trace))) return;
    if (step.pins) useWork.setState({ pins: step.pins });
    const other = direction === "undo" ? "redo" : "undo";
    useHistory.setState((history) => ({
      [direction]: history[direction].filter((each) => each !== step),
      [other]: [...history[other], back],
    }));
  } finally {
    useHistory.setState({ moving: false });
  }
}

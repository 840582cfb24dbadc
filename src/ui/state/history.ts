import { create } from "zustand";
import {
  type Computed,
  type Pin,
  type Rule,
  type SavedSource,
  type Setting,
  traces,
} from "../../workers/client";
import { asTask } from "./tasks";
import {
  type OpenTrace,
  projectContent,
  traceById,
  updateTrace,
  usesSource,
  useWork,
} from "./traces";

/** What one step changed, as it was on the step's other side. */
interface Step {
  /** With the sources that they need, which may have been closed by the time of an undo. */
  figures?: { pins: Pin[]; sources: SavedSource[] };
  /** Likewise with the runs that the rules use. */
  traces: (Setting & { id: string })[];
}

interface Scope {
  pins?: boolean;
  rulesOf?: (OpenTrace | undefined)[];
}

export const useHistory = create<{ undo: Step[]; redo: Step[]; moving: boolean }>(() => ({
  undo: [],
  redo: [],
  moving: false,
}));

function snapshot({ pins: withPins, rulesOf = [] }: Scope): Step {
  const { figures: pins, sources } = projectContent(useWork.getState());
  return {
    figures: withPins
      ? { pins, sources: sources.filter(({ sha256 }) => pins.some(usesSource(sha256))) }
      : undefined,
    traces: rulesOf.flatMap((trace) =>
      trace
        ? {
            id: trace.id,
            computed: trace.computed,
            rules: trace.rules,
            runs: trace.runs.filter(({ pinned }) => pinned),
          }
        : [],
    ),
  };
}

/** Makes an undo step of the pins as they are now, and of the rules that the given traces have. */
export function record(scope: Scope): void {
  useHistory.setState(({ undo }) => ({ undo: [...undo, snapshot(scope)], redo: [] }));
}

export function forgetHistory(): void {
  useHistory.setState({ undo: [], redo: [] });
}

/** When a trace is closed, steps that changed only its rules have nothing left to act on. */
export function forgetRulesOf(closed: string): void {
  const without = (steps: Step[]) =>
    steps
      .map((step) => ({ ...step, traces: step.traces.filter(({ id }) => id !== closed) }))
      .filter((step) => step.figures || step.traces.length > 0);
  useHistory.setState(({ undo, redo }) => ({ undo: without(undo), redo: without(redo) }));
}

export function changePins(change: (pins: Pin[]) => Pin[]): void {
  record({ pins: true });
  useWork.setState(({ pins }) => ({ pins: change(pins) }));
}

export async function changeRules(trace: OpenTrace, rules: Rule[]): Promise<void> {
  const state = await traces.setRules(trace.id, rules);
  record({ rulesOf: [trace] });
  updateTrace(trace.id, () => state);
}

export async function changeComputed(trace: OpenTrace, computed: Computed[]): Promise<void> {
  const state = await traces.setComputed(trace.id, computed);
  record({ rulesOf: [trace] });
  updateTrace(trace.id, () => state);
}

/** False if it was cancelled. */
export async function restoreTrace(
  id: string,
  wanted: Setting & { analysis?: string },
): Promise<boolean> {
  const state = await asTask("Restoring rules and runs", `${id} restore`, (task, onProgress) =>
    traces.restore(task, id, wanted, onProgress),
  );
  if (state) updateTrace(id, () => state);
  return state !== undefined;
}

function restorePins({ pins, sources }: NonNullable<Step["figures"]>): void {
  const present = projectContent(useWork.getState()).sources.map(({ sha256 }) => sha256);
  const gone = sources.filter(({ sha256 }) => !present.includes(sha256));
  useWork.setState(({ missing }) => ({ pins, missing: [...missing, ...gone] }));
}

export async function move(direction: "undo" | "redo"): Promise<void> {
  const { [direction]: steps, moving } = useHistory.getState();
  const step = steps.at(-1);
  if (!step || moving) return;
  const back = snapshot({
    pins: Boolean(step.figures),
    rulesOf: step.traces.map(({ id }) => traceById(id)),
  });
  useHistory.setState({ moving: true });
  try {
    for (const wanted of step.traces) if (!(await restoreTrace(wanted.id, wanted))) return;
    if (step.figures) restorePins(step.figures);
    const other = direction === "undo" ? "redo" : "undo";
    useHistory.setState((history) => ({
      [direction]: history[direction].filter((each) => each !== step),
      [other]: [...history[other], back],
    }));
  } finally {
    useHistory.setState({ moving: false });
  }
}

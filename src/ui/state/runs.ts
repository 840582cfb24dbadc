import { proxy } from "comlink";
import { useEffect } from "react";
import { analysisById } from "../../analysis/catalogue";
import type { Parameters } from "../../result/analysis";
import { usesRun } from "../../trace/expression/parse";
import { type RunState, traces } from "../../workers/client";
import { messageOf } from "./notices";
import { setClauses, useRoute } from "./route";
import { inputsFor, tablesFor } from "./run-inputs";
import { asTask, cancelTask, useTasks } from "./tasks";
import { type OpenTrace, traceById, updateTrace, useTrace, useWork } from "./traces";

const topicOf = (trace: string, analysis: string) => `${trace} ${analysis}`;

/** Runs an analysis once for each set of parameters, in turn, until one is cancelled. */
export async function startRuns(
  trace: string,
  analysisId: string,
  sets: Parameters[],
): Promise<void> {
  const analysis = analysisById(analysisId);
  const record = (failure: string) =>
    updateTrace(trace, ({ attempts }) => ({ attempts: { ...attempts, [analysisId]: failure } }));
  record("");
  for (const parameters of sets) {
    const title = [analysis.title, analysis.label?.(parameters)].filter(Boolean).join(": ");
    try {
      const earlier = traceById(trace)?.runs.findLast((run) => run.analysis === analysisId);
      const done = await asTask(title, topicOf(trace, analysisId), (task, onProgress) =>
        traces.run(
          task,
          trace,
          analysisId,
          {
            parameters: { ...parameters, ...tablesFor(analysis) },
            inputs: inputsFor(trace, analysisId),
          },
          onProgress,
          proxy((state) => updateTrace(trace, () => state)),
        ),
      );
      if (!done) return;
      // Cluster 3 of one run is not cluster 3 of the next.
      if (analysis.keeps === "latest" && earlier) deselectRun(trace, earlier.label);
      updateTrace(trace, () => done);
    } catch (error) {
      record(messageOf(error));
    }
  }
}

/** Repeats an analysis's latest run under the rules that hold now, in place of any run under way. */
export function runAgain(trace: OpenTrace, analysisId: string): Promise<void> {
  const topic = topicOf(trace.id, analysisId);
  for (const task of useTasks.getState().tasks) if (task.topic === topic) cancelTask(task.id);
  const { parameters = {} } = shownRuns(trace, analysisId)[0] ?? trace.views[analysisId] ?? {};
  return startRuns(trace.id, analysisId, [parameters]);
}

export async function removeRun(trace: string, label: string): Promise<void> {
  const state = await traces.removeRun(trace, label);
  deselectRun(trace, label);
  // Marked as attempted, or the view would start its first runs again.
  const analysis = traceById(trace)?.runs.find((run) => run.label === label)?.analysis ?? "";
  updateTrace(trace, ({ attempts }) => ({ ...state, attempts: { [analysis]: "", ...attempts } }));
}

function deselectRun(trace: string, label: string): void {
  if (useWork.getState().activeId !== trace) return;
  setClauses(useRoute.getState().clauses.filter(({ expression }) => !usesRun(expression, label)));
}

/** The runs that a view of this analysis shows, in the order in which it shows them. */
export function shownRuns(trace: OpenTrace, analysisId: string): RunState[] {
  const runs = trace.runs.filter((run) => run.analysis === analysisId);
  return analysisById(analysisId).keeps === "latest"
    ? runs.slice(-1)
    : runs.sort((a, b) => a.colour - b.colour);
}

export function useIsRunning(analysisId: string): boolean {
  const topic = topicOf(useTrace().id, analysisId);
  return useTasks(({ tasks }) => tasks.some((task) => task.topic === topic));
}

/** A view opens with a result: the first time that it is shown, it starts these runs. */
export function useFirstRuns(analysisId: string, sets: Parameters[]): void {
  const { id } = useTrace();
  useEffect(() => {
    const trace = traceById(id);
    // Saved runs that are still on their way count too.
    const saved = useWork.getState().missing.find(({ sha256 }) => sha256 === id)?.runs ?? [];
    const hasRun = [...(trace?.runs ?? []), ...saved].some(
      ({ analysis }) => analysis === analysisId,
    );
    if (trace && !hasRun && !(analysisId in trace.attempts)) void startRuns(id, analysisId, sets);
  });
}

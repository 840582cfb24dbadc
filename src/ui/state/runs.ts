import { useEffect } from "react";
import type { Parameters } from "../../contracts/analysis";
import { analysisById } from "../../project/catalogue";
import { editSource, sourceIn } from "../../project/document";
import { shownAmong } from "../../project/run-list";
import type { RunRecipe } from "../../project/saved";
import type { RunState } from "../../project/state";
import { type Action, change, changeWithoutUndo, currentDocument, newAction } from "./history";
import { deselectRun, requestsExcept, topicOf, whenFinished } from "./requests";
import { withResource } from "./resource";
import { useTasks } from "./tasks";
import { type OpenTrace, traceById, updateLoaded, useTrace } from "./traces";

/**
 * Requests a run for each set of parameters, replacing the analysis's pending requests. `action` is
 * null for runs that the user did not ask for, which make no undo step.
 */
export function startRuns(
  trace: string,
  analysis: string,
  sets: Parameters[],
  action: Action | null = newAction(`Run ${analysisById(analysis).title}`),
): Promise<void> {
  const resource = traceById(trace)?.resource ?? "cores";
  const edit = editSource(trace, ({ requests }) => ({
    requests: [
      ...(requestsExcept(requests, (request) => request.analysis === analysis) ?? []),
      ...sets.map((given) => ({ analysis, parameters: withResource(analysis, given, resource) })),
    ],
  }));
  updateLoaded(trace, ({ attempts: { [analysis]: _, ...others } }) => ({ attempts: others }));
  if (action) change(action, edit);
  else changeWithoutUndo(edit);
  return whenFinished(topicOf(trace, analysis));
}

/** Repeats an analysis's latest run or request under the rules that hold now. */
export function runAgain(trace: OpenTrace, analysisId: string, action?: Action): Promise<void> {
  const { recipes, runs, requests, views } = traceById(trace.id) ?? trace;
  const latest = [...recipes, ...runs, ...requests].findLast(
    ({ analysis }) => analysis === analysisId,
  );
  const { parameters = {} } = latest ?? views[analysisId] ?? {};
  return startRuns(trace.id, analysisId, [parameters], action);
}

export function removeRun(trace: string, { label, analysis }: RunRecipe): void {
  change(
    `Remove the run ${label}`,
    editSource(trace, ({ runs, display }) => ({
      runs: runs.filter((run) => run.label !== label),
      display: {
        ...display,
        noFirstRuns: [...new Set([...(display?.noFirstRuns ?? []), analysis])],
      },
    })),
  );
  deselectRun(trace, label);
}

/** The runs that a view of this analysis shows, in the order in which it shows them. */
export function shownRuns(trace: OpenTrace, analysisId: string): RunState[] {
  const runs = trace.runs.filter((run) => run.analysis === analysisId);
  return shownAmong(runs, analysisById(analysisId));
}

export function useIsRunning(analysisId: string): boolean {
  const topic = topicOf(useTrace().id, analysisId);
  return useTasks(({ tasks }) => tasks.some((task) => task.topic === topic));
}

/** Starts these runs when a view opens, unless the analysis has runs or the user removed them. */
export function useFirstRuns(analysisId: string, sets: Parameters[]): void {
  const { id } = useTrace();
  useEffect(() => {
    const trace = traceById(id);
    const needsNoRun =
      !trace ||
      analysisId in trace.attempts ||
      [...trace.recipes, ...trace.requests].some(({ analysis }) => analysis === analysisId) ||
      sourceIn(currentDocument(), id)?.display?.noFirstRuns?.includes(analysisId);
    if (!needsNoRun) void startRuns(id, analysisId, sets, null);
  });
}

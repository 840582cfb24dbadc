import { proxy } from "comlink";
import { useEffect } from "react";
import { analysisById } from "../../analysis/catalogue";
import { type Edit, editSource, putRun, sourceIn } from "../../project/document";
import { placeRun, runsUsedBy, shownAmong } from "../../project/run-list";
import type { Parameters } from "../../result/analysis";
import { messageOf } from "../../trace/errors";
import { usesRun } from "../../trace/expression/parse";
import { type RunRecipe, type RunState, traces } from "../../workers/client";
import { whileBusy } from "./crashes";
import { type Action, amend, begin, change, currentDocument } from "./history";
import { setClauses, useRoute } from "./route";
import { inputsFor, tablesFor } from "./run-inputs";
import { synced } from "./sync";
import { asTask, cancelTasks, useTasks } from "./tasks";
import { type OpenTrace, traceById, updateLoaded, useTrace, useWork } from "./traces";

const topicOf = (trace: string, analysis: string) => `${trace} run ${analysis}.`;

/**
 * Runs an analysis once for each set of parameters, in turn, until one is cancelled. Runs that the
 * user did not ask for have null for an `action`, and are no step for Undo.
 */
export async function startRuns(
  trace: string,
  analysisId: string,
  sets: Parameters[],
  action: Action | null = begin(`Run ${analysisById(analysisId).title}`),
): Promise<void> {
  const analysis = analysisById(analysisId);
  const record = (failure?: string) =>
    updateLoaded(trace, ({ attempts: { [analysisId]: _, ...others } }) => ({
      attempts: failure === undefined ? others : { ...others, [analysisId]: failure },
    }));
  const keep = (made: RunRecipe) => {
    const edit = placed(trace, made);
    if (action) change(action, edit);
    else amend(edit);
  };
  let failure: string | undefined;
  record("");
  for (const parameters of sets) {
    const title = [analysis.title, analysis.label?.(parameters)].filter(Boolean).join(": ");
    try {
      const earlier = traceById(trace)?.runs.findLast((run) => run.analysis === analysisId);
      const view = {
        parameters: { ...parameters, ...tablesFor(analysis) },
        inputs: inputsFor(trace, analysisId),
      };
      const running = asTask(title, topicOf(trace, analysisId), async (task, onProgress) => {
        await traces.run(task, trace, analysisId, view, onProgress, proxy(keep));
        // Cluster 3 of one run is not cluster 3 of the next.
        if (analysis.keeps === "latest" && earlier) deselectRun(trace, earlier.label);
        await synced();
        return true;
      });
      if (!(await whileBusy(trace, running))) return;
    } catch (error) {
      failure = messageOf(error);
      record(failure);
    }
  }
  record(failure);
}

function placed(trace: string, made: RunRecipe): Edit {
  const { runs = [], rules = [], computed = [] } = sourceIn(currentDocument(), trace) ?? {};
  const pinned = runsUsedBy(runs, [...rules, ...computed]);
  const listed = runs.map((run) => ({
    // The worker has filled in the parameters that an earlier release did not have.
    ...(traceById(trace)?.runs.find(({ label }) => label === run.label) ?? run),
    pinned: pinned.includes(run),
  }));
  const { replaced, ...place } = placeRun(analysisById(made.analysis), made.parameters, listed);
  return putRun(trace, { ...made, ...place }, replaced);
}

/** Repeats an analysis's latest run under the rules that hold now, in place of any run under way. */
export function runAgain(trace: OpenTrace, analysisId: string, action?: Action): Promise<void> {
  cancelTasks(topicOf(trace.id, analysisId));
  const saved = trace.recipes.findLast(({ analysis }) => analysis === analysisId);
  const { parameters = {} } =
    shownRuns(trace, analysisId)[0] ?? saved ?? trace.views[analysisId] ?? {};
  return startRuns(trace.id, analysisId, [parameters], action);
}

export function removeRun(trace: string, { label, analysis }: RunRecipe): void {
  change(
    `Remove the run ${label}`,
    editSource(trace, ({ runs, display }) => ({
      runs: runs.filter((run) => run.label !== label),
      display: { ...display, thinned: [...new Set([...(display?.thinned ?? []), analysis])] },
    })),
  );
  deselectRun(trace, label);
}

function deselectRun(trace: string, label: string): void {
  if (useWork.getState().activeId !== trace) return;
  setClauses(useRoute.getState().clauses.filter(({ expression }) => !usesRun(expression, label)));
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

/** A view opens with a result: it starts these runs, unless it has any or the user removed them. */
export function useFirstRuns(analysisId: string, sets: Parameters[]): void {
  const { id } = useTrace();
  useEffect(() => {
    const trace = traceById(id);
    const isSettled =
      !trace ||
      analysisId in trace.attempts ||
      trace.recipes.some(({ analysis }) => analysis === analysisId) ||
      sourceIn(currentDocument(), id)?.display?.thinned?.includes(analysisId);
    if (!isSettled) void startRuns(id, analysisId, sets, null);
  });
}

import { proxy } from "comlink";
import type { Parameters } from "../../contracts/analysis";
import { analysisById } from "../../project/catalogue";
import { type Edit, editSource, putRun, sourceIn } from "../../project/document";
import { codeIn } from "../../project/own-code";
import { placeRun, runsUsedBy } from "../../project/run-list";
import type { RunRecipe, RunRequest } from "../../project/saved";
import { parametersFrom } from "../../project/shared-parameters";
import { messageOf } from "../../trace/errors";
import { usesRun } from "../../trace/expression/parse";
import { session } from "../../workers/client";
import { whileBusy } from "./handover";
import { changeWithoutUndo, currentDocument, finishAction } from "./history";
import { notify } from "./notices";
import { setClauses, useRoute } from "./route";
import { inputsFor } from "./run-inputs";
import { synced } from "./sync";
import { asTask, cancelTasks } from "./tasks";
import {
  isReadable,
  type OpenTrace,
  runsAwaitedByRules,
  traceById,
  updateLoaded,
  useWork,
} from "./traces";

// The document lists a run request as soon as it is made. This file executes the requests.

interface Running {
  trace: string;
  request: RunRequest;
  /** The request was removed from the document, for example by Undo. */
  isWithdrawn?: boolean;
  done?: Promise<void>;
}

/** By topic: one request at a time for each trace and analysis. */
const running = new Map<string, Running>();

export const topicOf = (trace: string, analysis: string) => `${trace} run ${analysis}.`;

export function startRequests(): void {
  useWork.subscribe(syncRequests);
}

/** Resolves when the topic has no request running. */
export async function whenFinished(topic: string): Promise<void> {
  while (running.has(topic)) await running.get(topic)?.done;
}

function syncRequests(): void {
  for (const [topic, each] of running) {
    if (each.isWithdrawn || traceById(each.trace)?.requests.includes(each.request)) continue;
    each.isWithdrawn = true;
    cancelTasks(topic);
  }
  for (const trace of useWork.getState().open) {
    for (const request of trace.requests) {
      const topic = topicOf(trace.id, request.analysis);
      if (running.has(topic) || !canStart(trace, request)) continue;
      const entry: Running = { trace: trace.id, request };
      running.set(topic, entry);
      entry.done = execute(entry, topic).finally(() => {
        running.delete(topic);
        syncRequests();
        if (!running.has(topic)) endPreview(trace.id, request.analysis);
      });
    }
  }
}

/** A run waits until the rules are applied and, if it may use other files, until those have been read. */
function canStart(trace: OpenTrace, { analysis }: RunRequest): boolean {
  const isBeingRead = currentDocument().sources.some(
    (source) => isReadable(source) && !traceById(source.sha256),
  );
  const needsOthers =
    analysisById(analysis).readsOfInput !== undefined || trace.computed.some(({ table }) => table);
  return runsAwaitedByRules(trace).length === 0 && !(isBeingRead && needsOthers);
}

async function execute(entry: Running, topic: string): Promise<void> {
  const { trace, request } = entry;
  const analysis = analysisById(request.analysis);
  const earlier = traceById(trace)?.runs.findLast((run) => run.analysis === analysis.id);
  const keep = (made: RunRecipe) => entry.isWithdrawn || changeWithoutUndo(addRunEdit(trace, made));
  let isOver = false;
  const onPreview = (labels: string[]) => isOver || notePreview(trace, analysis.id, labels);
  let failure: string | undefined;
  let isCancelled = false;
  try {
    const title = [analysis.title, analysis.label?.(request.parameters)].filter(Boolean).join(": ");
    const queued = (traceById(trace)?.requests ?? [])
      .filter((each) => each !== request && each.analysis === analysis.id)
      .map(({ parameters }) => parameters);
    const more = queued.length > 0 ? `, and ${queued.length} more` : "";
    const inputs = inputsFor(trace, analysis.id);
    const shared = parametersFrom(currentDocument(), analysis, trace, inputs);
    // A run that is repeated may have code that is not among the project's modules.
    const withShared = (given: Parameters) => ({
      ...given,
      ...shared,
      ...("code" in shared && { code: { ...codeIn(given), ...codeIn(shared) } }),
    });
    const view = {
      parameters: withShared(request.parameters),
      inputs,
      queued: queued.map(withShared),
    };
    const work = asTask(title + more, topic, async (task, onProgress) => {
      await session.run(task, trace, analysis.id, view, onProgress, proxy(keep), proxy(onPreview));
      // Drop selections on the replaced run: cluster 3 of one run is not cluster 3 of the next.
      if (analysis.keeps === "latest" && earlier) deselectRun(trace, earlier.label);
      await synced();
      return true;
    });
    isCancelled = !(await whileBusy(trace, work));
  } catch (error) {
    failure = messageOf(error);
  }
  isOver = true;
  // Otherwise the preview stays while the runs that it is shown with are made.
  if (entry.isWithdrawn || isCancelled || failure) endPreview(trace, analysis.id);
  if (entry.isWithdrawn) return;
  if (isCancelled || failure)
    updateLoaded(trace, ({ attempts }) => ({
      attempts: { ...attempts, [analysis.id]: failure ?? "" },
    }));
  const isDone = (each: RunRequest) =>
    each === request || (isCancelled && each.analysis === analysis.id);
  finishAction(
    editSource(trace, ({ requests }) => ({ requests: requestsExcept(requests, isDone) })),
  );
}

/** Drops the selections on the preview before, unless they mean the same on what follows it. */
function notePreview(trace: string, analysis: string, labels: string[]): void {
  const { previewed = {}, runs = [] } = traceById(trace) ?? {};
  const { keeps } = analysisById(analysis);
  const lasting = keeps === "compared" ? [...labels, ...runs.map(({ label }) => label)] : [];
  for (const label of previewed[analysis] ?? [])
    if (!lasting.includes(label)) deselectRun(trace, label);
  updateLoaded(trace, () => ({ previewed: { ...previewed, [analysis]: labels } }));
}

function endPreview(trace: string, analysis: string): void {
  if (!traceById(trace) || !analysisById(analysis).preview) return;
  session.endPreview(trace, analysis).catch(notify);
  if (traceById(trace)?.previewed?.[analysis]?.length) notePreview(trace, analysis, []);
}

export function requestsExcept(
  requests: RunRequest[] = [],
  shouldRemove: (request: RunRequest) => boolean,
) {
  const left = requests.filter((request) => !shouldRemove(request));
  return left.length > 0 ? left : undefined;
}

function addRunEdit(trace: string, made: RunRecipe): Edit {
  const { runs = [], rules = [], computed = [] } = sourceIn(currentDocument(), trace) ?? {};
  const pinned = runsUsedBy(runs, [...rules, ...computed]);
  const listed = runs.map((run) => ({
    // Prefer the worker's copy, which has defaults for parameters added since the run was saved.
    ...(traceById(trace)?.runs.find(({ label }) => label === run.label) ?? run),
    pinned: pinned.includes(run),
  }));
  const { replaced, ...place } = placeRun(analysisById(made.analysis), made.parameters, listed);
  return putRun(trace, { ...made, ...place }, replaced);
}

export function deselectRun(trace: string, label: string): void {
  if (useWork.getState().activeId !== trace) return;
  setClauses(useRoute.getState().clauses.filter(({ expression }) => !usesRun(expression, label)));
}

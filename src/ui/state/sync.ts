import { shallow } from "zustand/shallow";
import { analysisById } from "../../project/catalogue";
import { sourcesIn } from "../../project/document";
import { runsUsedBy } from "../../project/run-list";
import { isSample } from "../../project/sample-ids";
import type { RunRecipe, SavedSource } from "../../project/saved";
import { messageOf } from "../../trace/errors";
import { session } from "../../workers/client";
import { whileBusy } from "./handover";
import { currentDocument, useHistory } from "./history";
import { notify } from "./notices";
import { readFiles, readSample } from "./reading";
import { useRoute, viewOf } from "./route";
import { asTask, cancelTasks } from "./tasks";
import {
  filesOf,
  isReadable,
  type Loaded,
  loaded,
  type OpenTrace,
  publish,
  readKeyOf,
  traceById,
  updateLoaded,
  useWork,
  waitingRuns,
} from "./traces";

// Keeps the worker in step with the document: reads sources, applies rules and restores runs.

/** For each loaded source, the setup last sent to the worker. */
const applied = new WeakMap<Loaded, unknown[]>();
const pending = new Set<Promise<unknown>>();
let isReading = false;
let restoring: { id: string; run: RunRecipe } | undefined;

export function startSync(): void {
  useHistory.subscribe(sync);
  useWork.subscribe(
    (now, before) => (now.files !== before.files || now.paused !== before.paused) && sync(),
  );
}

/** Resolves when all readable sources are open, with their rules. Runs may still be restoring. */
export async function synced(): Promise<void> {
  while (pending.size > 0) await Promise.all(pending);
}

/** Notes that the worker has just read a source. The document must have it before the next `sync`. */
export function markLoaded(source: SavedSource, dropped?: boolean): void {
  const { state } = loaded.get(source.sha256) ?? {};
  const reading = readKeyOf(source);
  loaded.set(source.sha256, { readKey: reading, state, dropped, attempts: {}, stalled: new Map() });
}

export function pause(id: string, reason?: string): void {
  const paused = new Map(useWork.getState().paused);
  if (reason === undefined) paused.delete(id);
  else paused.set(id, reason);
  useWork.setState({ paused });
}

export function resumeRuns(): void {
  for (const entry of loaded.values()) entry.stalled = new Map();
  sync();
}

export function sync(): void {
  const { sources, active } = currentDocument();
  for (const [id, { readKey: reading }] of loaded) {
    const source = sources.find(({ sha256, closed }) => sha256 === id && !closed);
    if (source && readKeyOf(source) === reading) continue;
    loaded.delete(id);
    cancelTasks(id);
    session.close(id).catch(notify);
  }
  for (const source of sources) apply(source);
  publish();
  const unread = sources.filter((source) => !loaded.has(source.sha256) && isReadable(source));
  const next = unread.find(({ sha256 }) => sha256 === active) ?? unread.at(0);
  if (next && !isReading) track(read(next));
  restoreNext();
}

function track(work: Promise<unknown>): void {
  const done = work.catch(notify).then(() => {
    pending.delete(done);
    sync();
  });
  pending.add(done);
}

function apply({ sha256: id, computed, rules, runs }: SavedSource): void {
  const entry = loaded.get(id);
  const inputs = sourcesIn({ computed, runs }).map((source) => loaded.get(source));
  const wanted = [computed, rules, runs, ...inputs];
  if (!entry || shallow(applied.get(entry), wanted)) return;
  applied.set(entry, wanted);
  const applying = whileBusy(id, session.apply(id, { computed, rules, runs }));
  track(applying.then((state) => Object.assign(entry, { state })));
}

async function read(source: SavedSource): Promise<void> {
  const { sha256: id, name, settings, kind } = source;
  isReading = true;
  const opening = { settings, name, merge: true, reread: true, reopening: { kind } };
  const reading = isSample(id) ? readSample(id) : readFiles(filesOf(id), opening);
  const datasets = await whileBusy(id, reading);
  isReading = false;
  for (const other of datasets)
    if (other.id !== id && !loaded.has(other.id)) session.close(other.id).catch(notify);
  if (datasets.some((dataset) => dataset.id === id)) markLoaded(source);
  else pause(id, "it was not read to the end");
}

export const lacksInput = (run: RunRecipe) => sourcesIn(run).some((source) => !traceById(source));

/** Runs that rules use come first, then those of the current view, and experiments last. */
function restorePriority(trace: OpenTrace, run: RunRecipe): number {
  if (trace.id !== useWork.getState().activeId) return 4;
  if (runsUsedBy([run], [...trace.rules, ...trace.computed]).length > 0) return 0;
  if (viewOf(run.analysis) === useRoute.getState().view) return 1;
  return "only" in analysisById(run.analysis).parameters.shape ? 3 : 2;
}

/** One run at a time, which leaves a core for what the user asks for. */
function restoreNext(): void {
  if (restoring) {
    const { id, run } = restoring;
    if (!traceById(id)?.recipes.includes(run)) cancelTasks(`${id} restore`);
    return;
  }
  // The waiting runs are not known until the worker has answered.
  if (pending.size > Number(isReading)) return;
  const queue = useWork.getState().open.flatMap((trace) =>
    waitingRuns(trace)
      .filter((run) => !trace.stalled.has(run) && !lacksInput(run))
      .map((run) => ({ id: trace.id, run, rank: restorePriority(trace, run) })),
  );
  restoring = queue.sort((a, b) => a.rank - b.rank).at(0);
  if (restoring) void restore(restoring.id, restoring.run, queue);
}

async function restore(id: string, run: RunRecipe, queue: { id: string; run: RunRecipe }[]) {
  const stall = (each: { id: string; run: RunRecipe }, reason: string) =>
    updateLoaded(each.id, ({ stalled }) => ({ stalled: new Map(stalled).set(each.run, reason) }));
  const more = queue.length > 1 ? `, and ${queue.length - 1} more` : "";
  try {
    const restored = asTask(
      `Restoring runs: ${run.label}${more}`,
      `${id} restore`,
      (task, report) => session.prepare(task, id, run, report),
    );
    const isCancelled = !(await whileBusy(id, restored));
    // If the document still has the run, it was the user who cancelled.
    if (isCancelled && traceById(id)?.recipes.includes(run))
      for (const each of queue) stall(each, "");
  } catch (error) {
    stall({ id, run }, messageOf(error));
  }
  restoring = undefined;
  const entry = loaded.get(id);
  if (entry) applied.delete(entry);
  sync();
}

import {
  type Pin,
  type Project,
  papers,
  type SavedSource,
  type Source,
  traces,
  type WorkspaceState,
} from "../../workers/client";
import { forgetHistory, forgetRulesOf, record, restoreTrace } from "./history";
import { dismiss, messageOf, notify } from "./notices";
import { asTask, cancelTask, useTasks } from "./tasks";
import { activate, type OpenTrace, savedSource, traceById, usesSource, useWork } from "./traces";

/** Opens traces and projects. Projects go first, so that the traces dropped with them are recognised. */
export async function openSources(sources: Source[]): Promise<void> {
  dismiss();
  const left: Source[] = [];
  for (const source of sources) {
    await reporting(source, async () => {
      if (source === "sample") return void left.push(source);
      const opened = await papers.openProject(source.name, source);
      if (!opened) return void left.push(source);
      const { open, pins } = useWork.getState();
      const affected = open.filter(({ id }) =>
        opened.project.sources.some(({ sha256 }) => sha256 === id),
      );
      record({ pins: true, rulesOf: affected });
      await addProject(opened.project, opened.traces);
      if (pins.length > 0 || affected.some(({ rules }) => rules.length > 0)) {
        notify(
          `${source.name} was added to the open work: its figures follow yours, and its rules replace those of a trace that was open. Undo takes that back.`,
        );
      }
    });
  }
  for (const source of left)
    await reporting(source, async () => activateIfOpen(await openTrace(source)));
}

const nameOf = (source: Source) => (source === "sample" ? "the sample" : source.name);

function reporting(source: Source, work: () => Promise<void>): Promise<void> {
  return work().catch((error) => {
    const message = messageOf(error);
    notify(
      message.startsWith(nameOf(source)) ? message : `Could not read ${nameOf(source)}. ${message}`,
    );
  });
}

function activateIfOpen(id: string | undefined): void {
  if (id !== undefined && traceById(id)) activate(id);
}

/** Gives its id, unless it is cancelled. A source that the project waits for gets its rules and runs back. */
async function openTrace(source: Source): Promise<string | undefined> {
  const opened = await asTask(`Reading ${nameOf(source)}`, "open", (task, onProgress) =>
    traces.open(task, source, onProgress),
  );
  if (!opened) return undefined;
  const { id, state } = opened;
  if (!traceById(id)) {
    const trace = fresh(id, source === "sample" ? undefined : source, state);
    useWork.setState(({ open }) => ({ open: [...open, trace] }));
  }
  const saved = useWork.getState().missing.find(({ sha256 }) => sha256 === id);
  if (saved) await adopt(id, saved).catch(notify);
  return id;
}

function fresh(id: string, file: Blob | undefined, state: WorkspaceState): OpenTrace {
  const texts = state.fields.filter(({ unit }) => unit === "text").map(({ key }) => key);
  return { ...state, id, file, by: texts.find((key) => key !== "status") ?? "user", attempts: {} };
}

/** Lets an open trace be a missing source, even if its file has changed. */
export async function adopt(id: string, saved: SavedSource): Promise<void> {
  if (!(await restoreTrace(id, saved))) return;
  const rebound = (pin: Pin): Pin => ({
    ...pin,
    panels: pin.panels.map((panel) =>
      panel.recipe.source === saved.sha256
        ? { ...panel, recipe: { ...panel.recipe, source: id } }
        : panel,
    ),
  });
  const by = saved.runs.findLast(({ analysis }) => analysis === "anomalies")?.parameters.by;
  useWork.setState(({ open, missing, pins }) => ({
    open: open.map((trace) =>
      trace.id === id ? { ...trace, by: String(by ?? trace.by), adopted: true } : trace,
    ),
    missing: missing.filter((source) => source !== saved),
    pins: pins.map(rebound),
  }));
}

/** Adds a project to the open work, and opens those of its sources that are at hand. */
export async function addProject(
  { sources, figures, active }: Project,
  files: Map<string, Blob>,
): Promise<void> {
  const isListed = ({ sha256 }: SavedSource) => sources.some((source) => source.sha256 === sha256);
  useWork.setState(({ missing }) => ({
    missing: [...missing.filter((source) => !isListed(source)), ...sources],
  }));
  const pinned = useWork.getState().pins.map(keyOf);
  const added = figures.filter((pin) => !pinned.includes(keyOf(pin)));
  useWork.setState(({ pins }) => ({ pins: [...pins, ...added] }));
  for (const saved of sources) {
    const file = files.get(saved.sha256);
    const source: Source | undefined =
      saved.sha256 === "sample" ? "sample" : file && new File([file], saved.name);
    if (traceById(saved.sha256)) await adopt(saved.sha256, saved).catch(notify);
    else if (source) await reporting(source, async () => void (await openTrace(source)));
  }
  activateIfOpen(
    [active, ...sources.map(({ sha256 }) => sha256)].find((id) => id && traceById(id)),
  );
}

/** The same whatever the order of the keys. */
function keyOf(pin: Pin): string {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(pin, sorted);
}

/** The project goes on asking for it while pinned figures need it. */
export function closeTrace(trace: OpenTrace): void {
  for (const task of useTasks.getState().tasks)
    if (task.topic.startsWith(trace.id)) cancelTask(task.id);
  const { open, missing, pins } = useWork.getState();
  const others = open.filter(({ id }) => id !== trace.id);
  const isNeeded =
    pins.some(usesSource(trace.id)) && !missing.some(({ sha256 }) => sha256 === trace.id);
  activate(others.at(-1)?.id);
  useWork.setState({
    open: others,
    missing: isNeeded ? [...missing, savedSource(trace)] : missing,
  });
  forgetRulesOf(trace.id);
  traces.close(trace.id).catch(notify);
}

export function dropSource(saved: SavedSource): void {
  record({ pins: true });
  useWork.setState(({ missing, pins }) => ({
    missing: missing.filter((source) => source !== saved),
    pins: traceById(saved.sha256) ? pins : pins.filter((pin) => !usesSource(saved.sha256)(pin)),
  }));
}

export function closeEverything(): void {
  useWork.setState({ missing: [], pins: [] });
  for (const trace of useWork.getState().open) closeTrace(trace);
  forgetHistory();
}

import { filesOfSource } from "../../result/saved-files";
import {
  type GivenFile,
  type Project,
  papers,
  type SavedSource,
  traces,
} from "../../workers/client";
import { forgetHistory, forgetRulesOf, record, restoreTrace } from "./history";
import { dismiss, notify } from "./notices";
import { hashed, readFiles, readSample } from "./reading";
import { joinTable } from "./report-table";
import { useRoute } from "./route";
import { inputsFirst, lacksInput, viewsFor } from "./run-inputs";
import { joinToStudy, shelveRunsOn, takeTables } from "./studies";
import { cancelTask, useTasks } from "./tasks";
import {
  activate,
  heldFiles,
  type OpenTrace,
  savedSource,
  traceById,
  usesSource,
  useWork,
} from "./traces";

/** Opens traces and projects. Projects go first, so that the traces dropped with them are recognised. */
export async function openFiles(files: GivenFile[]): Promise<void> {
  dismiss();
  if (files.length === 0) return notify("There is no file in what was opened.");
  const others: GivenFile[] = [];
  for (const file of files) if (!(await openIfProject(file))) others.push(file);
  const left = await giveToMissing(others);
  if (left.length === 0) return;
  // A file that has changed since the project was saved is still to be read as it was.
  const namesake = useWork
    .getState()
    .missing.find((saved) => filesOfSource(saved).some(({ name }) => name === left[0].name));
  const ids = await readFiles(left, { settings: namesake?.settings });
  const tables = await takeTables(ids);
  for (const table of tables) closeTrace(table);
  const kept = ids.filter(traceById);
  if (!joinToStudy(kept, tables.length > 0)) showFirst(kept);
  joinToReport(kept);
}

export async function openSample(): Promise<void> {
  dismiss();
  const [id] = await readSample();
  const saved = useWork.getState().missing.find(({ sha256 }) => sha256 === id);
  if (saved) await adopt(id, saved).catch(notify);
  showFirst([id]);
}

/** The log whose report is on screen. */
function reportedLog(): OpenTrace | undefined {
  const active = traceById(useWork.getState().activeId ?? "");
  return useRoute.getState().view === "report" && active?.info.kind === "jobs" ? active : undefined;
}

function joinToReport(ids: string[]): void {
  const log = reportedLog();
  const table = ids.find((id) => traceById(id)?.info.kind === "table");
  if (log && table) joinTable(log, table);
}

/** A job trace before any other kind. A side table does not take the place of a report. */
export function showFirst(ids: (string | undefined)[]): void {
  const open = ids.flatMap((id) => (id && traceById(id)) || []);
  const first = open.find(({ info }) => info.kind === "jobs") ?? open[0];
  if (first && !(first.info.kind === "table" && reportedLog())) activate(first.id);
}

async function openIfProject({ name, content }: GivenFile): Promise<boolean> {
  try {
    const opened = await papers.openProject(name, content);
    if (!opened) return false;
    const { open, pins } = useWork.getState();
    const affected = open.filter(({ id }) =>
      opened.project.sources.some(({ sha256 }) => sha256 === id),
    );
    record({ pins: true, rulesOf: affected });
    await addProject(opened.project, opened.traces);
    if (pins.length > 0 || affected.some(({ rules }) => rules.length > 0)) {
      notify(
        `${name} was added to the open work: its figures follow yours, and its rules replace those of a trace that was open. Undo takes that back.`,
      );
    }
  } catch (error) {
    const { message } = error as Error;
    notify(message.startsWith(name) ? message : `Could not read ${name}. ${message}`);
  }
  return true;
}

/** Opens the missing sources that these files complete, and gives back the files that none of them needs. */
async function giveToMissing(files: GivenFile[]): Promise<GivenFile[]> {
  const { missing } = useWork.getState();
  if (missing.length === 0 || files.length === 0) return files;
  const held = await hashed(files, "Comparing files with the project");
  const hashes = held?.map(({ sha256 }) => sha256);
  if (!hashes) return [];
  const needs = (saved: SavedSource, hash: string) =>
    filesOfSource(saved).some(({ sha256 }) => sha256 === hash);
  const isNeeded = hashes.map((hash) => missing.some((saved) => needs(saved, hash)));
  hold(files.flatMap(({ content }, i) => (isNeeded[i] ? [[hashes[i], content] as const] : [])));
  const served = missing.filter((saved) => hashes.some((hash) => needs(saved, hash)));
  for (const saved of inputsFirst(served)) await openSaved(saved);
  showFirst(served.map(({ sha256 }) => sha256));
  return files.filter((_, i) => !isNeeded[i]);
}

/** Keeps, of these and of the files kept before, those that a missing source needs. */
function hold(files: Iterable<readonly [string, Blob]>): void {
  useWork.setState(({ atHand, missing }) => {
    const needed = new Set(missing.flatMap(filesOfSource).map(({ sha256 }) => sha256));
    return { atHand: new Map([...atHand, ...files].filter(([hash]) => needed.has(hash))) };
  });
}

/** Reads a source as the project says, if all its files are at hand, and gives it its rules and runs back. */
async function openSaved(saved: SavedSource): Promise<void> {
  const { name, sha256: id, settings = {} } = saved;
  const open = traceById(id);
  if (id === "sample" && !open) await readSample();
  else if (!open || keyOf(open.settings) !== keyOf(settings)) {
    const held = heldFiles(useWork.getState());
    const files = filesOfSource(saved).map((file) => ({
      ...file,
      content: held.get(file.sha256) as Blob,
    }));
    if (files.every(({ content }) => content))
      await readFiles(files, { settings, name, merge: true, afresh: true, reopening: true });
  }
  if (traceById(id)) await adopt(id, saved).catch(notify);
}

/** Lets an open trace be a missing source, even if its file has changed. */
export async function adopt(id: string, saved: SavedSource): Promise<void> {
  const waiting = saved.runs.filter(lacksInput);
  const runs = saved.runs.filter((run) => !waiting.includes(run));
  if (!(await restoreTrace(id, { ...saved, runs }))) return;
  const views = { ...saved.views, ...viewsFor(waiting) };
  const rebound = <T>(user: T): T =>
    id === saved.sha256
      ? user
      : JSON.parse(JSON.stringify(user), (key, value) =>
          key === "source" && value === saved.sha256 ? id : value,
        );
  const by = saved.runs.findLast(({ analysis }) => analysis === "anomalies")?.parameters.by;
  useWork.setState(({ open, missing, pins, reports }) => ({
    open: open.map((trace) =>
      trace.id === id
        ? { ...trace, by: String(by ?? trace.by), views, adopted: true }
        : { ...trace, views: rebound(trace.views) },
    ),
    missing: missing.filter((source) => source !== saved),
    pins: rebound(pins),
    reports: reports.map((report) =>
      report.table === saved.sha256 ? { ...report, table: id } : report,
    ),
  }));
  hold([]);
}

/** Adds a project to the open work, and opens those of its sources that are at hand. */
export async function addProject(
  { sources, figures, active, reports = [], tables }: Project,
  files: Map<string, Blob>,
): Promise<void> {
  const isListed = ({ sha256 }: SavedSource) => sources.some((source) => source.sha256 === sha256);
  useWork.setState(({ missing }) => ({
    missing: [...missing.filter((source) => !isListed(source)), ...sources],
  }));
  const pinned = useWork.getState().pins.map(keyOf);
  const added = figures.filter((pin) => !pinned.includes(keyOf(pin)));
  useWork.setState(({ pins }) => ({ pins: [...pins, ...added] }));
  useWork.setState((work) => ({
    reports: [
      ...work.reports.filter((own) => !reports.some(({ name }) => name === own.name)),
      ...reports,
    ],
    tables: { ...work.tables, ...tables },
  }));
  hold(files);
  for (const saved of inputsFirst(sources)) await openSaved(saved);
  const shown = [active, ...sources.map(({ sha256 }) => sha256)].find((id) => id && traceById(id));
  if (shown) activate(shown);
}

/** The same whatever the order of the keys. */
function keyOf(data: object): string {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(data, sorted);
}

/** The project goes on asking for it while pinned figures or saved reports need it. */
export function closeTrace(trace: OpenTrace): void {
  for (const task of useTasks.getState().tasks)
    if (task.topic.startsWith(trace.id)) cancelTask(task.id);
  const { open, missing, pins, reports } = useWork.getState();
  const others = open.filter(({ id }) => id !== trace.id);
  const isUsed = pins.some(usesSource(trace.id)) || reports.some(({ table }) => table === trace.id);
  const isNeeded = isUsed && !missing.some(({ sha256 }) => sha256 === trace.id);
  if (useWork.getState().activeId === trace.id) activate(others.at(-1)?.id);
  useWork.setState({
    open: others,
    missing: isNeeded ? [...missing, savedSource(trace)] : missing,
  });
  forgetRulesOf(trace.id);
  shelveRunsOn(trace.id);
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
  useWork.setState({ missing: [], atHand: new Map(), pins: [], reports: [], tables: {} });
  for (const trace of useWork.getState().open) closeTrace(trace);
  forgetHistory();
}

import { counted } from "../../result/format";
import { USUAL_GROUPINGS } from "../../result/grouping-names";
import {
  type GivenFile,
  type ImportSettings,
  type Opening,
  traces,
  type WorkspaceState,
} from "../../workers/client";
import { notify, offer } from "./notices";
import { ask } from "./questions";
import { asTask } from "./tasks";
import { type HeldFile, type OpenTrace, traceById, useWork } from "./traces";

const PROBLEMS_SHOWN = 4;

/** Gives the ids of the datasets that open. What cannot be read is reported, or asked about. */
export async function readFiles(files: GivenFile[], opening: Opening = {}): Promise<string[]> {
  const what = files.length === 1 ? files[0].name : counted(files.length, "file");
  const { settings = {}, afresh } = opening;
  const read = await asTask(`Reading ${what}`, "open", (task, onProgress) =>
    traces.open(task, files, opening, onProgress),
  ).catch((error: Error) => notify(`Could not read ${what}. ${error.message}`));
  if (!read) return [];

  for (const { doubt, ...problem } of read.problems)
    if (doubt) ask({ ...problem, doubt, settings });
  const refused = read.problems.filter(({ doubt }) => !doubt);
  for (const problem of refused.slice(0, PROBLEMS_SHOWN)) {
    offer(problem.message, { label: "Read as…", run: () => ask({ ...problem, settings }) });
  }
  const others = refused
    .slice(PROBLEMS_SHOWN)
    .map(({ files: [{ name, entries = [] }] }) => entries[0] ?? name);
  if (others.length > 0) {
    notify(
      `${counted(others.length, "more file")} cannot be read: ${others.slice(0, 50).join(", ")}.`,
    );
  }
  for (const { id, state, files: used } of read.opened) keep(id, state, used, settings, afresh);
  return read.opened.map(({ id }) => id);
}

/** Undefined if the user cancels it. */
export async function hashed(files: GivenFile[], title: string): Promise<HeldFile[] | undefined> {
  const contents = files.map(({ content }) => content);
  const hashes = await asTask(title, "open", (task) => traces.hash(task, contents));
  return (
    hashes && files.map((file, i) => ({ ...file, size: file.content.size, sha256: hashes[i] }))
  );
}

export async function readSample(): Promise<string[]> {
  const opened = await asTask("Making the sample", "open", (task) => traces.openSample(task)).catch(
    notify,
  );
  if (opened) keep(opened.id, opened.state, [], {});
  return opened ? [opened.id] : [];
}

function keep(
  id: string,
  state: WorkspaceState,
  files: HeldFile[],
  settings: ImportSettings,
  afresh = false,
) {
  const before = traceById(id);
  if (before && !afresh) return;
  const texts = state.fields
    .filter(({ key, unit }) => unit === "text" && key !== "status")
    .map(({ key }) => key);
  const by = USUAL_GROUPINGS.find((key) => state.info.known[key]) ?? texts[0] ?? "weekday";
  const trace: OpenTrace = { ...state, id, files, settings, by, attempts: {}, views: {} };
  useWork.setState(({ open }) => ({
    open: before ? open.map((each) => (each === before ? trace : each)) : [...open, trace],
  }));
}

import type { ImportSettings } from "../../workers/client";
import { notify } from "./notices";
import { adopt, closeTrace, showFirst } from "./opening";
import { type Question, settle } from "./questions";
import { hashed, readFiles } from "./reading";
import { type HeldFile, type OpenTrace, savedSource, useWork } from "./traces";

/** Lets a trace take over the rules, runs and figures of another. If that fails, a banner keeps them. */
async function inherit(id: string, from: OpenTrace, settings: ImportSettings): Promise<void> {
  const saved = { ...savedSource(from), settings };
  useWork.setState(({ missing }) => ({
    missing: [...missing.filter(({ sha256 }) => sha256 !== saved.sha256), saved],
  }));
  await adopt(id, saved).catch(notify);
}

/** Reads a trace's files again under other settings. If they cannot be, it stays as it was. */
export async function readAgain(
  trace: OpenTrace,
  settings: ImportSettings,
  files = trace.files,
): Promise<void> {
  const name = files === trace.files ? trace.info.name : undefined;
  const [id] = await readFiles(files, { settings, name, merge: true, afresh: true });
  if (id === undefined) return;
  await inherit(id, trace, settings);
  if (id !== trace.id) closeTrace(trace);
  showFirst([id]);
}

export async function answer(question: Question, settings: ImportSettings): Promise<void> {
  settle(question);
  const held = await hashed(question.files, "Comparing files with those that are open");
  if (!held) return;
  const files = combined(held);
  const isAsked = ({ sha256, entries }: HeldFile) =>
    files.some((file) => file.sha256 === sha256 && `${file.entries}` === `${entries}`);
  const trace = useWork.getState().open.find((each) => each.files.some(isAsked));
  if (trace) await readAgain(trace, settings);
  else showFirst(await readFiles(files, { settings }));
}

/** The merged trace takes the rules and runs of the first. */
export async function merge(first: OpenTrace, ...others: OpenTrace[]): Promise<void> {
  await readAgain(
    first,
    Object.assign({}, ...others.map(({ settings }) => settings), first.settings),
    combined([first, ...others].flatMap(({ files }) => files)),
  );
  if (!useWork.getState().open.some(({ id }) => id === first.id)) others.forEach(closeTrace);
}

/** Opens each file of a merged trace as a trace of its own, beside it. */
export async function openApart({ files, settings }: OpenTrace): Promise<void> {
  const ids = [];
  for (const file of files) {
    for (const entries of file.entries?.map((entry) => [entry]) ?? [undefined]) {
      ids.push(...(await readFiles([{ ...file, entries }], { settings })));
    }
  }
  showFirst(ids);
}

/** Each file once, with all its wanted entries. */
function combined(files: HeldFile[]): HeldFile[] {
  const byHash = new Map<string, HeldFile>();
  for (const file of files) {
    const { entries } = byHash.get(file.sha256) ?? { entries: [] };
    byHash.set(file.sha256, {
      ...file,
      entries: entries && file.entries && [...new Set([...entries, ...file.entries])],
    });
  }
  return [...byHash.values()];
}

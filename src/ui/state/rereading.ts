import type { ImportSettings } from "../../formats/settings";
import { closeSource, composeEdits, pinsUsing, transferWork } from "../../project/document";
import { counted } from "../../trace/format";
import { currentDocument, newAction } from "./history";
import { joinTables } from "./joins";
import { announce } from "./notices";
import { type Question, removeQuestion } from "./questions";
import { readFiles, withHashes } from "./reading";
import { placeSideTables } from "./side-tables";
import { addDatasets, newAmong, showFirst } from "./sources";
import { filesOf, type HashedFile, type OpenTrace, traceById, useWork } from "./traces";

/** Reads a trace's files again with other settings. If that fails, the trace is unchanged. */
export async function readAgain(
  { id, info: { name } }: OpenTrace,
  settings: ImportSettings,
  action = newAction(`Read ${name} again`),
): Promise<void> {
  const datasets = await readFiles(filesOf(id), { settings, name, merge: true, reread: true });
  const read = datasets.at(0)?.id;
  if (read === undefined) return;
  const moved = read === id ? [] : [transferWork(id, read), closeSource(id)];
  await addDatasets(datasets, action, settings, composeEdits(...moved));
  showFirst([read]);
  const table = traceById(read);
  if (table?.info.kind === "table") await joinTables([table], undefined, action, false);
  const pins = pinsUsing(currentDocument(), read).length;
  if (pins > 0)
    announce(
      `${counted(pins, "pinned figure is", "pinned figures are")} now made from ${name} as it is read now. Undo takes that back.`,
    );
}

export async function readWithAnswer(question: Question, settings: ImportSettings): Promise<void> {
  removeQuestion(question);
  const held = await withHashes(question.files, "Comparing files with those that are open");
  if (!held) return;
  const files = deduplicated(held);
  const isAsked = ({ sha256, entries }: HashedFile) =>
    files.some((file) => file.sha256 === sha256 && `${file.entries}` === `${entries}`);
  const trace = useWork.getState().open.find(({ id }) => filesOf(id).some(isAsked));
  if (trace) return readAgain(trace, settings);
  const action = newAction(`Open ${files[0].name}`);
  const datasets = await readFiles(files, { settings });
  await addDatasets(newAmong(datasets), action, settings);
  const ids = datasets.map(({ id }) => id);
  showFirst(await placeSideTables(ids, action));
}

/** The merged trace inherits the first's rules and runs. A trace with other work on it stays open. */
export async function merge(first: OpenTrace, ...others: OpenTrace[]): Promise<void> {
  const action = newAction("Merge traces");
  const settings = Object.assign({}, ...others.map((other) => other.settings), first.settings);
  const files = deduplicated([first, ...others].flatMap(({ id }) => filesOf(id)));
  const datasets = await readFiles(files, { settings, merge: true, reread: true });
  const merged = datasets.at(0)?.id ?? first.id;
  const hasOwnWork = (part: OpenTrace) =>
    pinsUsing(currentDocument(), part.id).length > 0 ||
    (part !== first && part.rules.length + part.computed.length + part.recipes.length > 0);
  const closing = [first, ...others]
    .filter((part) => !datasets.some(({ id }) => id === part.id) && !hasOwnWork(part))
    .map(({ id }) => closeSource(id));
  await addDatasets(
    datasets,
    action,
    settings,
    composeEdits(transferWork(first.id, merged), ...closing),
  );
  showFirst([merged]);
}

/** Also opens each file of a merged trace as a separate trace. */
export async function openSeparately({ id, settings }: OpenTrace): Promise<void> {
  const action = newAction("Open a trace's files apart");
  const datasets = [];
  for (const file of filesOf(id)) {
    for (const entries of file.entries?.map((entry) => [entry]) ?? [undefined])
      datasets.push(...(await readFiles([{ ...file, entries }], { settings })));
  }
  await addDatasets(newAmong(datasets), action, settings);
  showFirst(datasets.map((dataset) => dataset.id));
}

/** Each file once, with all its wanted entries. */
function deduplicated(files: HashedFile[]): HashedFile[] {
  const byHash = new Map<string, HashedFile>();
  for (const file of files) {
    const { entries } = byHash.get(file.sha256) ?? { entries: [] };
    byHash.set(file.sha256, {
      ...file,
      entries: entries && file.entries && [...new Set([...entries, ...file.entries])],
    });
  }
  return [...byHash.values()];
}

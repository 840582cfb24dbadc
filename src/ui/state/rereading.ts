import type { ImportSettings } from "../../formats/settings";
import { closeSource, composeEdits, pinsUsing, transferWork } from "../../project/document";
import { counted } from "../../trace/format";
import { begin, currentDocument } from "./history";
import { announce } from "./notices";
import { answerQuestion, type Question } from "./questions";
import { hashed, readFiles } from "./reading";
import { placeSideTables } from "./side-tables";
import { admit, newAmong, showFirst } from "./sources";
import { filesOf, type HeldFile, type OpenTrace, useWork } from "./traces";

/** Reads a trace's files again under other settings. If they cannot be, it stays as it was. */
export async function readAgain(
  { id, info: { name } }: OpenTrace,
  settings: ImportSettings,
  action = begin(`Read ${name} again`),
): Promise<void> {
  const datasets = await readFiles(filesOf(id), { settings, name, merge: true, afresh: true });
  const read = datasets.at(0)?.id;
  if (read === undefined) return;
  const moved = read === id ? [] : [transferWork(id, read), closeSource(id)];
  await admit(datasets, action, settings, composeEdits(...moved));
  showFirst([read]);
  const pins = pinsUsing(currentDocument(), read).length;
  if (pins > 0)
    announce(
      `${counted(pins, "pinned figure is", "pinned figures are")} now made from ${name} as it is read now. Undo takes that back.`,
    );
}

export async function answer(question: Question, settings: ImportSettings): Promise<void> {
  answerQuestion(question);
  const held = await hashed(question.files, "Comparing files with those that are open");
  if (!held) return;
  const files = combined(held);
  const isAsked = ({ sha256, entries }: HeldFile) =>
    files.some((file) => file.sha256 === sha256 && `${file.entries}` === `${entries}`);
  const trace = useWork.getState().open.find(({ id }) => filesOf(id).some(isAsked));
  if (trace) return readAgain(trace, settings);
  const action = begin(`Open ${files[0].name}`);
  const datasets = await readFiles(files, { settings });
  await admit(newAmong(datasets), action, settings);
  const ids = datasets.map(({ id }) => id);
  showFirst(placeSideTables(ids, action));
}

/** The merged trace takes the rules and runs of the first. A part with other work stays open. */
export async function merge(first: OpenTrace, ...others: OpenTrace[]): Promise<void> {
  const action = begin("Merge traces");
  const settings = Object.assign({}, ...others.map((other) => other.settings), first.settings);
  const files = combined([first, ...others].flatMap(({ id }) => filesOf(id)));
  const datasets = await readFiles(files, { settings, merge: true, afresh: true });
  const merged = datasets.at(0)?.id ?? first.id;
  const hasOwnWork = (part: OpenTrace) =>
    pinsUsing(currentDocument(), part.id).length > 0 ||
    (part !== first && part.rules.length + part.computed.length + part.recipes.length > 0);
  const closing = [first, ...others]
    .filter((part) => !datasets.some(({ id }) => id === part.id) && !hasOwnWork(part))
    .map(({ id }) => closeSource(id));
  await admit(datasets, action, settings, composeEdits(transferWork(first.id, merged), ...closing));
  showFirst([merged]);
}

/** Opens each file of a merged trace as a trace of its own, beside it. */
export async function openApart({ id, settings }: OpenTrace): Promise<void> {
  const action = begin("Open a trace's files apart");
  const datasets = [];
  for (const file of filesOf(id)) {
    for (const entries of file.entries?.map((entry) => [entry]) ?? [undefined])
      datasets.push(...(await readFiles([{ ...file, entries }], { settings })));
  }
  await admit(newAmong(datasets), action, settings);
  showFirst(datasets.map((dataset) => dataset.id));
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

import type { ImportSettings } from "../../formats/settings";
import {
  closeSource,
  composeEdits,
  type Edit,
  EMPTY,
  editSource,
  putSource,
  sourceIn,
} from "../../project/document";
import type { SavedSource } from "../../project/saved";
import { traces } from "../../workers/client";
import { type Action, begin, change, currentDocument, documentsIn, useHistory } from "./history";
import { announce, dismiss, notify } from "./notices";
import type { Dataset } from "./reading";
import { markLoaded, pause, sync, synced } from "./sync";
import { activate, type HeldFile, loaded, type OpenTrace, traceById, useWork } from "./traces";

// How sources enter and leave the document.

export function holdFiles(files: Pick<HeldFile, "sha256" | "content">[]): void {
  const given = files.map(({ sha256, content }) => [sha256, content] as const);
  useWork.setState((work) => ({ files: new Map([...work.files, ...given]) }));
}

/**
 * Puts what has been read into the document. A trace that was closed comes back as it was, for as
 * long as Undo reaches it. `settings` are those that the user gave for this reading, if any.
 */
export async function admit(
  datasets: Dataset[],
  action: Action,
  settings?: ImportSettings,
  afterwards: Edit = (document) => document,
): Promise<void> {
  if (datasets.length === 0) return;
  holdFiles(datasets.flatMap(({ files }) => files));
  const documents = documentsIn(useHistory.getState());
  const edits = datasets.map(({ id, info, files }) => {
    const read = {
      name: info.name,
      size: files.reduce((sum, { size }) => sum + size, 0),
      sha256: id,
      kind: info.kind,
      files: files.every(({ sha256 }) => sha256 === id)
        ? undefined
        : files.map(({ content, ...file }) => file),
      settings: JSON.stringify(settings) === "{}" ? undefined : settings,
      closed: undefined,
    };
    const before = documents.map((document) => sourceIn(document, id)).find(Boolean);
    const source: SavedSource = { rules: [], runs: [], ...before, ...read };
    markLoaded(source, true);
    return putSource(settings ? source : { ...source, settings: before?.settings });
  });
  change(action, composeEdits(...edits, afterwards));
  for (const { id } of datasets) pause(id);
  sync();
  await synced();
}

/** Of a reading that was not `afresh`, those that were not open already. */
export const newAmong = (datasets: Dataset[]) => datasets.filter(({ id }) => !loaded.has(id));

/** Opens sources that were closed or paused, if their files are at hand. */
export async function resumeSources(ids: string[], action = begin("Open a trace")): Promise<void> {
  change(action, composeEdits(...ids.map((id) => editSource(id, () => ({ closed: undefined })))));
  for (const id of ids) pause(id);
  await synced();
}

/** A job trace before any other kind. */
export function showFirst(ids: string[]): void {
  const open = ids.flatMap((id) => traceById(id) ?? []);
  const first = open.find(({ info }) => info.kind === "jobs") ?? open.at(0);
  if (first) activate(first.id);
}

export function closeTraces(open: OpenTrace[]): void {
  const what = open.length === 1 ? open[0].info.name : `${open.length} traces`;
  change(`Close ${what}`, composeEdits(...open.map(({ id }) => closeSource(id))));
}

/** With its history, files and results, so that nothing of it stays in the browser. */
export function closeEverything(): void {
  dismiss();
  announce();
  useHistory.setState({ undo: [], redo: [], present: EMPTY });
  useWork.setState({ files: new Map(), paused: new Map() });
  traces.forgetResults().catch(notify);
}

export const unopenedSources = () =>
  currentDocument().sources.filter(({ sha256 }) => !loaded.has(sha256));

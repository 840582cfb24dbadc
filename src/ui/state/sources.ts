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
import { session } from "../../workers/client";
import { forgetConsent } from "./consent";
import {
  type Action,
  change,
  currentDocument,
  documentsIn,
  newAction,
  useHistory,
} from "./history";
import { announce, dismiss, notify } from "./notices";
import type { Dataset } from "./reading";
import { markLoaded, pause, sync, synced } from "./sync";
import { activate, type HashedFile, loaded, type OpenTrace, traceById, useWork } from "./traces";

// How sources enter and leave the document.

export function cacheFiles(files: Pick<HashedFile, "sha256" | "content">[]): void {
  const given = files.map(({ sha256, content }) => [sha256, content] as const);
  useWork.setState((work) => ({ files: new Map([...work.files, ...given]) }));
}

/**
 * Adds datasets to the document. A closed trace gets its rules and runs back if the undo history
 * still has them. `settings` are the import settings that the user gave, if any.
 */
export async function addDatasets(
  datasets: Dataset[],
  action: Action,
  settings?: ImportSettings,
  afterwards: Edit = (document) => document,
): Promise<void> {
  if (datasets.length === 0) return;
  cacheFiles(datasets.flatMap(({ files }) => files));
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

/** The datasets that were not open already. */
export const newAmong = (datasets: Dataset[]) => datasets.filter(({ id }) => !loaded.has(id));

/** Opens closed or paused sources, if the tab has their files. */
export async function resumeSources(
  ids: string[],
  action = newAction("Open a trace"),
): Promise<void> {
  change(action, composeEdits(...ids.map((id) => editSource(id, () => ({ closed: undefined })))));
  for (const id of ids) pause(id);
  await synced();
}

/** Shows the first of these datasets, preferring a job trace. */
export function showFirst(ids: string[]): void {
  const open = ids.flatMap((id) => traceById(id) ?? []);
  const first = open.find(({ info }) => info.kind === "jobs") ?? open.at(0);
  if (first) activate(first.id);
}

export function closeTraces(open: OpenTrace[]): void {
  const what = open.length === 1 ? open[0].info.name : `${open.length} traces`;
  change(`Close ${what}`, composeEdits(...open.map(({ id }) => closeSource(id))));
}

/** Also clears the undo history, files and results, so that nothing stays in the browser. */
export function closeEverything(): void {
  dismiss();
  announce();
  useHistory.setState({ undo: [], redo: [], present: EMPTY });
  useWork.setState({ files: new Map(), paused: new Map() });
  forgetConsent();
  session.forgetResults().catch(notify);
}

export const unopenedSources = () =>
  currentDocument().sources.filter(({ sha256 }) => !loaded.has(sha256));

import { createStore, delMany, get, getMany, keys, set, update } from "idb-keyval";
import { create } from "zustand";
import { addProject, type Document, EMPTY, filesIn } from "../../project/document";
import { FORMAT_VERSION, readProject, writeProject } from "../../project/project-file";
import { messageOf } from "../../trace/errors";
import { traces } from "../../workers/client";
import { crashedAmong, leaveUnsaved, tab, takeUnsaved } from "./handover";
import { currentDocument, documentsIn, type History, useHistory } from "./history";
import { holdFiles } from "./sources";
import { pause } from "./sync";
import { useWork } from "./traces";

// docs/project-format.md describes what is stored.

const PROJECT = "project";
const TRACE = "trace:";
/** A pan changes the document in every frame. */
const AMENDMENT_DELAY_MILLISECONDS = 200;

interface Stored {
  /** Counts the saves, so that a tab can tell whether another has saved since it last did. */
  revision: number;
  tab?: string;
  text: string;
  /** Stored as objects, so that what the documents share is stored once. */
  history?: Pick<History, "undo" | "redo"> & { version: number };
}

interface Autosave {
  /** Until the stored work has been found, and while a change is being saved. */
  busy: boolean;
  warning?: string;
  /** Saving stops until the user chooses between this tab's work and what is stored. */
  halted?: boolean;
}

export const useAutosave = create<Autosave>(() => ({ busy: true }));

const store = createStore("queuelore", "work");

class OtherTabSaved extends Error {}

let revision = 0;
/** What the store has. */
let saved: History | undefined = useHistory.getState();
let storedFiles = useWork.getState().files;
let turn = Promise.resolve();
let waiting = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Opens what was stored, and from then on saves every change. */
export function startAutosave(): void {
  inTurn(load);
  useHistory.subscribe((now, before) => {
    if (now.undo !== before.undo) return saveSoon();
    timer ??= setTimeout(saveSoon, AMENDMENT_DELAY_MILLISECONDS);
    useAutosave.setState({ busy: true });
  });
  useWork.subscribe((now, before) => now.files !== before.files && saveSoon());
  addEventListener("pagehide", () => {
    const isUnsaved = saved !== useHistory.getState() && !useAutosave.getState().halted;
    if (isUnsaved) leaveUnsaved({ tab, revision, text: writeProject(currentDocument()) });
  });
  // A file is too large to be left in that way.
  addEventListener("beforeunload", (event) => {
    if (useAutosave.getState().busy && storedFiles !== useWork.getState().files)
      event.preventDefault();
  });
}

function saveSoon(): void {
  clearTimeout(timer);
  timer = undefined;
  if (waiting < 2) inTurn(save);
}

/** Ends a halt by saving this tab's work over what is stored. */
export function overwriteStored(): void {
  inTurn(async () => {
    revision = (await get<Stored>(PROJECT, store))?.revision ?? 0;
    saved = undefined;
    useAutosave.setState({ halted: false, warning: undefined });
    await save();
  });
}

/** Saves what is still unsaved, and tells whether a reload would bring this tab's work back. */
export async function storeNow(): Promise<boolean> {
  inTurn(async () => {
    await save();
    if (useAutosave.getState().halted) return;
    const stored = await get<Stored>(PROJECT, store);
    if ((stored?.revision ?? 0) !== revision) throw new OtherTabSaved();
  });
  while (waiting > 0) await turn;
  return useAutosave.getState().warning === undefined;
}

function inTurn(work: () => Promise<void>): void {
  waiting++;
  useAutosave.setState({ busy: true });
  turn = turn
    .then(work)
    .catch((error) => {
      const halted = error instanceof OtherTabSaved;
      const cause =
        error?.name === "QuotaExceededError"
          ? "its storage is full"
          : "it gives no access to its storage";
      if (!halted) console.warn(error);
      const warning = halted
        ? "Another tab has saved other work since this one did, so this one has stopped saving."
        : `This browser cannot store your work, because ${cause}. A reload may lose it, so use Save project.`;
      useAutosave.setState({ halted, warning });
    })
    .finally(() => useAutosave.setState({ busy: --waiting > 0 || timer !== undefined }));
}

async function load(): Promise<void> {
  const inStore = await get<Stored>(PROJECT, store);
  revision = inStore?.revision ?? 0;
  const unsaved = takeUnsaved();
  // That tab's last save may have ended after it was left. Another tab's is not overwritten.
  const follows = unsaved && (unsaved.revision === revision || unsaved.tab === inStore?.tab);
  const isNewer = follows && unsaved.text !== inStore?.text;
  const stored = inStore ?? unsaved;
  if (!stored) return;
  let documents: Document[];
  try {
    const texts = new Set([stored.text, ...(isNewer ? [unsaved.text] : [])]);
    documents = [...texts].map((text) => readProject("The work stored in this browser", text));
  } catch (error) {
    const warning = `${messageOf(error)} It is left as it is, and nothing is being saved.`;
    return useAutosave.setState({ halted: true, warning });
  }
  const { undo = [], redo = [] } =
    inStore?.history?.version === FORMAT_VERSION ? inStore.history : {};
  const present = documents[documents.length - 1];
  const overtaken = documents
    .slice(0, -1)
    .map((document) => ({ label: "The last change", document }));
  const history = { undo: [...undo, ...overtaken], redo, present };
  const hashes = [...new Set(documentsIn(history).flatMap(filesIn))];
  const [files, crashed] = await Promise.all([
    getMany<Blob | undefined>(
      hashes.map((hash) => TRACE + hash),
      store,
    ),
    crashedAmong(present.sources.map(({ sha256 }) => sha256)),
  ]);
  for (const id of crashed) pause(id, "the tab stopped while it was working on it");
  holdFiles(files.flatMap((content, i) => (content ? { sha256: hashes[i], content } : [])));
  // The user may have been quicker than the store.
  const early = currentDocument();
  useHistory.setState(
    early === EMPTY ? history : { ...history, present: addProject(early)(present) },
  );
  if (early === EMPTY && !isNewer) saved = useHistory.getState();
  if (early === EMPTY) storedFiles = useWork.getState().files;
}

async function save(): Promise<void> {
  if (useAutosave.getState().halted) return;
  try {
    await write(documentsIn);
  } catch (error) {
    if ((error as Error).name !== "QuotaExceededError") throw error;
    // The work itself comes before results, and before the files of closed traces.
    await traces.forgetResults();
    await keepOnly(filesIn(currentDocument()));
    await write(({ present }) => [present]);
  }
  useAutosave.setState({ warning: undefined });
}

/** With the files of the `wanted` documents. */
async function write(wanted: (history: History) => Document[]): Promise<void> {
  const history = useHistory.getState();
  const hashes = wanted(history).flatMap(filesIn);
  if (history !== saved) {
    const { undo, redo, present } = history;
    const next = {
      revision: revision + 1,
      tab,
      text: writeProject(present),
      history: { version: FORMAT_VERSION, undo, redo },
    };
    // One transaction reads and writes, so no other tab can come between.
    const unlessOvertaken = (stored?: Stored) => {
      if (stored && stored.revision !== revision) throw new OtherTabSaved();
      return next;
    };
    await update(PROJECT, unlessOvertaken, store);
    [revision, saved] = [next.revision, history];
    await keepOnly(hashes);
  }
  const { files } = useWork.getState();
  const stored = await keys<string>(store);
  for (const hash of new Set(hashes)) {
    const file = files.get(hash);
    if (file && !stored.includes(TRACE + hash)) await set(TRACE + hash, file, store);
  }
  if (history === useHistory.getState()) storedFiles = files;
}

async function keepOnly(hashes: string[]): Promise<void> {
  const files = (await keys<string>(store)).filter((key) => key.startsWith(TRACE));
  await delMany(
    files.filter((key) => !hashes.includes(key.slice(TRACE.length))),
    store,
  );
}

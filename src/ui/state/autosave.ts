import { createStore, delMany, get, getMany, keys, set, update } from "idb-keyval";
import { create } from "zustand";
import { addProject, type Document, EMPTY, filesIn } from "../../project/document";
import { FORMAT_VERSION, readProject, writeProject } from "../../project/project-file";
import { messageOf } from "../../trace/errors";
import { session } from "../../workers/client";
import { crashedAmong, leaveUnsaved, tab, takeUnsaved } from "./handover";
import { currentDocument, documentsIn, type History, useHistory } from "./history";
import { cacheFiles } from "./sources";
import { pause } from "./sync";
import { useWork } from "./traces";

// docs/project-format.md describes what is stored.

const PROJECT = "project";
const TRACE = "trace:";
/** Delays saving changes that are not undo steps, since a pan makes one in every frame. */
const SAVE_DELAY_MS = 200;

interface Stored {
  /** Counts the saves, so that a tab can tell whether another has saved since it last did. */
  revision: number;
  tab?: string;
  text: string;
  /** Stored as objects, so that what the documents share is stored once. */
  history?: Pick<History, "undo" | "redo"> & { version: number };
}

interface Autosave {
  /** True while the stored work is loading, and while a change is being saved. */
  busy: boolean;
  warning?: string;
  /** Saving stops until the user chooses between this tab's work and what is stored. */
  halted?: boolean;
}

export const useAutosave = create<Autosave>(() => ({ busy: true }));

const store = createStore("queuelore", "work");

class OtherTabSaved extends Error {}

let revision = 0;
/** The history as last saved. */
let saved: History | undefined = useHistory.getState();
let storedFiles = useWork.getState().files;
let queue = Promise.resolve();
let queued = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Opens what was stored, and from then on saves every change. */
export function startAutosave(): void {
  enqueue(load);
  useHistory.subscribe((now, before) => {
    if (now.undo !== before.undo) return saveSoon();
    timer ??= setTimeout(saveSoon, SAVE_DELAY_MS);
    useAutosave.setState({ busy: true });
  });
  useWork.subscribe((now, before) => now.files !== before.files && saveSoon());
  addEventListener("pagehide", () => {
    const isUnsaved = saved !== useHistory.getState() && !useAutosave.getState().halted;
    if (isUnsaved) leaveUnsaved({ tab, revision, text: writeProject(currentDocument()) });
  });
  // Files do not fit in `localStorage`, so warn if one is still being stored.
  addEventListener("beforeunload", (event) => {
    if (useAutosave.getState().busy && storedFiles !== useWork.getState().files)
      event.preventDefault();
  });
}

function saveSoon(): void {
  clearTimeout(timer);
  timer = undefined;
  if (queued < 2) enqueue(save);
}

/** Resumes saving by overwriting the stored work with this tab's. */
export function overwriteStored(): void {
  enqueue(async () => {
    revision = (await get<Stored>(PROJECT, store))?.revision ?? 0;
    saved = undefined;
    useAutosave.setState({ halted: false, warning: undefined });
    await save();
  });
}

/** Saves what is still unsaved, and tells whether a reload would bring this tab's work back. */
export async function storeNow(): Promise<boolean> {
  enqueue(async () => {
    await save();
    if (useAutosave.getState().halted) return;
    const stored = await get<Stored>(PROJECT, store);
    if ((stored?.revision ?? 0) !== revision) throw new OtherTabSaved();
  });
  while (queued > 0) await queue;
  return useAutosave.getState().warning === undefined;
}

function enqueue(work: () => Promise<void>): void {
  queued++;
  useAutosave.setState({ busy: true });
  queue = queue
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
    .finally(() => useAutosave.setState({ busy: --queued > 0 || timer !== undefined }));
}

async function load(): Promise<void> {
  const inStore = await get<Stored>(PROJECT, store);
  revision = inStore?.revision ?? 0;
  const unsaved = takeUnsaved();
  // Use the unsaved text only if no other tab has saved since. Its own tab's last save may have
  // ended late.
  const continuesStored =
    unsaved && (unsaved.revision === revision || unsaved.tab === inStore?.tab);
  const isNewer = continuesStored && unsaved.text !== inStore?.text;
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
  const superseded = documents
    .slice(0, -1)
    .map((document) => ({ label: "The last change", document }));
  const history = { undo: [...undo, ...superseded], redo, present };
  const hashes = [...new Set(documentsIn(history).flatMap(filesIn))];
  const [files, crashed] = await Promise.all([
    getMany<Blob | undefined>(
      hashes.map((hash) => TRACE + hash),
      store,
    ),
    crashedAmong(present.sources.map(({ sha256 }) => sha256)),
  ]);
  for (const id of crashed) pause(id, "the tab stopped while it was working on it");
  cacheFiles(files.flatMap((content, i) => (content ? { sha256: hashes[i], content } : [])));
  // The user may have opened something while the stored work was loading.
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
    // Make room for the document by dropping cached results and the files of closed traces.
    await session.forgetResults();
    await keepOnly(filesIn(currentDocument()));
    await write(({ present }) => [present]);
  }
  useAutosave.setState({ warning: undefined });
}

/** Stores the history, and the files that the `wanted` documents use. */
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
    const unlessConflicting = (stored?: Stored) => {
      if (stored && stored.revision !== revision) throw new OtherTabSaved();
      return next;
    };
    await update(PROJECT, unlessConflicting, store);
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

import { createStore, del, get, keys, set, update } from "idb-keyval";
import { create } from "zustand";
import { filesOfSource } from "../../result/saved-files";
import { papers } from "../../workers/client";
import { forgetHistory } from "./history";
import { messageOf } from "./notices";
import { addProject } from "./opening";
import { heldFiles, projectContent, useWork, type Work } from "./traces";

// docs/project-format.md describes what is stored.

const PROJECT = "project";
const TRACE = "trace:";

interface Stored {
  /** Counts the saves, so that a tab can tell whether another has saved since it last did. */
  revision: number;
  text: string;
}

interface Autosave {
  /** Until the stored work has been opened, and while a change is being saved. */
  busy: boolean;
  warning?: string;
  /** Saving stops until the user chooses between this tab's work and what is stored. */
  halted?: boolean;
}

export const useAutosave = create<Autosave>(() => ({ busy: true }));

const store = createStore("queuelore", "work");

class OtherTabSaved extends Error {}

const known: Stored = { revision: 0, text: "" };
let turn = Promise.resolve();
let waiting = 0;

/** Opens what was stored, and from then on saves every change. */
export function startAutosave(): void {
  inTurn(async () => {
    const stored = await get<Stored>(PROJECT, store);
    if (!stored) return;
    Object.assign(known, stored);
    const project = await papers
      .readProject("The work stored in this browser", stored.text)
      .catch((error) => {
        useAutosave.setState({
          halted: true,
          warning: `${messageOf(error)} It is left as it is, and nothing is being saved.`,
        });
      });
    if (!project) return;
    const files = await Promise.all(
      project.sources
        .flatMap(filesOfSource)
        .map(async ({ sha256 }) => [sha256, await get<Blob>(TRACE + sha256, store)] as const),
    );
    await addProject(
      project,
      new Map(files.flatMap(([id, file]) => (file ? [[id, file] as const] : []))),
    );
    forgetHistory();
  });
  useWork.subscribe(() => waiting < 2 && inTurn(save));
}

/** Ends a halt by saving this tab's work over what is stored. */
export function overwriteStored(): void {
  inTurn(async () => {
    Object.assign(known, {
      revision: (await get<Stored>(PROJECT, store))?.revision ?? 0,
      text: "",
    });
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
    if (stored?.revision !== known.revision) throw new OtherTabSaved();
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
      const warning = halted
        ? "Another tab has saved other work since this one did, so this one has stopped saving."
        : `This browser cannot store your work (${messageOf(error) || error.name}), so a reload may lose it. Use Save project.`;
      useAutosave.setState({ halted, warning });
    })
    .finally(() => useAutosave.setState({ busy: --waiting > 0 }));
}

async function save(): Promise<void> {
  if (useAutosave.getState().halted) return;
  const work = useWork.getState();
  const text = await papers.writeProject(projectContent(work));
  if (text !== known.text) {
    const next = { revision: known.revision + 1, text };
    // One transaction reads and writes, so no other tab can come between.
    const unlessOvertaken = (stored?: Stored) => {
      if (stored && stored.revision !== known.revision) throw new OtherTabSaved();
      return next;
    };
    await update(PROJECT, unlessOvertaken, store);
    Object.assign(known, next);
    await saveTraces(work);
    useAutosave.setState({ warning: undefined });
  }
}

async function saveTraces(work: Work): Promise<void> {
  const stored = await keys<string>(store);
  const wanted = projectContent(work)
    .sources.flatMap(filesOfSource)
    .map(({ sha256 }) => TRACE + sha256);
  for (const key of stored)
    if (key.startsWith(TRACE) && !wanted.includes(key)) await del(key, store);
  for (const [hash, file] of heldFiles(work))
    if (wanted.includes(TRACE + hash) && !stored.includes(TRACE + hash))
      await set(TRACE + hash, file, store);
}

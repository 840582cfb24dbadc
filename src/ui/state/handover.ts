// State that a closing tab leaves for the next one. It uses `localStorage`, which writes
// synchronously.

const UNSAVED = "queuelore-unsaved";
/** Marks a source while the tab works on it. A mark that outlives its tab means a crash. */
const BUSY_PREFIX = "queuelore-busy:";
/** A mark stays this long, so that each move of a brush does not write a new one. */
const RELEASE_DELAY_MS = 1000;

export const tab = `queuelore-tab:${Math.random()}`;
/** By source, the number of operations in progress. */
const busy = new Map<string, number>();

/** Ignores a browser that refuses storage: it has no stored trace to crash on either. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const unmark = (id: string) => withStorage((storage) => storage.removeItem(BUSY_PREFIX + id));

export function watchForCrashes(): void {
  // The lock is held for as long as the tab lives. Plain HTTP from another machine has no locks.
  navigator.locks?.request(tab, () => new Promise(() => {})).catch(() => {});
  addEventListener("pagehide", () => [...busy.keys()].forEach(unmark));
}

export function whileBusy<T>(id: string, work: Promise<T>): Promise<T> {
  if (!busy.has(id)) withStorage((storage) => storage.setItem(BUSY_PREFIX + id, tab));
  busy.set(id, (busy.get(id) ?? 0) + 1);
  const release = () => {
    const left = (busy.get(id) ?? 0) - 1;
    if (left > 0) return void busy.set(id, left);
    busy.delete(id);
    unmark(id);
  };
  return work.finally(() => setTimeout(release, RELEASE_DELAY_MS));
}

/** The sources that a tab was working on when it crashed. */
export async function crashedAmong(ids: string[]): Promise<string[]> {
  const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
  return ids.filter((id) => {
    const marker = withStorage((storage) => storage.getItem(BUSY_PREFIX + id));
    return marker && !held.some(({ name }) => name === marker);
  });
}

/** The project's text, and the stored revision that it is based on. */
interface Unsaved {
  tab: string;
  revision: number;
  text: string;
}

export function leaveUnsaved(unsaved: Unsaved): void {
  withStorage((storage) => storage.setItem(UNSAVED, JSON.stringify(unsaved)));
}

export function takeUnsaved(): Unsaved | undefined {
  return withStorage((storage) => {
    const left = storage.getItem(UNSAVED);
    storage.removeItem(UNSAVED);
    return left ? JSON.parse(left) : undefined;
  });
}

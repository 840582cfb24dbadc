// What a tab leaves for the next one, in `localStorage`, because only that is written at once.

const UNSAVED = "queuelore-unsaved";
/** On a source while the tab works on it. One that outlives its tab tells of a crash. */
const MARK = "queuelore-busy:";
/** So that the moves of a brush do not each write a mark. */
const LINGER_MILLISECONDS = 1000;

export const tab = `queuelore-tab:${Math.random()}`;
/** By source, how many pieces of work hold its mark. */
const busy = new Map<string, number>();

/** A browser may refuse storage, and then stores no log either. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const unmark = (id: string) => withStorage((storage) => storage.removeItem(MARK + id));

export function watchForCrashes(): void {
  // The lock is held for as long as the tab lives. Plain HTTP from another machine has no locks.
  navigator.locks?.request(tab, () => new Promise(() => {})).catch(() => {});
  addEventListener("pagehide", () => [...busy.keys()].forEach(unmark));
}

export function whileBusy<T>(id: string, work: Promise<T>): Promise<T> {
  if (!busy.has(id)) withStorage((storage) => storage.setItem(MARK + id, tab));
  busy.set(id, (busy.get(id) ?? 0) + 1);
  const release = () => {
    const left = (busy.get(id) ?? 0) - 1;
    if (left > 0) return void busy.set(id, left);
    busy.delete(id);
    unmark(id);
  };
  return work.finally(() => setTimeout(release, LINGER_MILLISECONDS));
}

/** Those of these sources that a tab was working on when it died. */
export async function crashedAmong(ids: string[]): Promise<string[]> {
  const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
  return ids.filter((id) => {
    const marker = withStorage((storage) => storage.getItem(MARK + id));
    return marker && !held.some(({ name }) => name === marker);
  });
}

/** The project's text, and the revision of the store that it follows. */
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

import { keyOf } from "./cache-key";

/** What the cache may keep, beyond what the latest requests have used. */
const BUDGET_BYTES = 512 * 2 ** 20;
/** A request and its deferred parts, or the two requests of one view. */
const SPARED_REQUESTS = 2;
/** How long pausable work runs before it lets other work in. */
export const TURN_MS = 25;

/** Something that a result was made from, and that can change. */
export interface Dependency {
  hasChanged: boolean;
}

interface Entry {
  bytes: number;
  /** The number of the request that used it last. */
  request: number;
  dependencies: Set<Dependency>;
}

/** By key, from the least recently used. */
const entries = new Map<string, Entry>();
/** A result lives only while both its entry and its owner do. */
const results = new WeakMap<object, WeakMap<Entry, unknown>>();
const orphans = new FinalizationRegistry<string>((key) => drop(key));
const accounted = new WeakSet<ArrayBufferLike>();
let [heldBytes, request, functions] = [0, 0, 0];
/** Those of the result that is being made. */
let dependencies: Set<Dependency> | undefined;

/**
 * Keeps a pure function's results, which must not be changed. Plain data is compared by value, and
 * other arguments by identity. The first of those owns the result, which does not outlive it.
 */
export function cached<Given extends unknown[], Result>(make: (...given: Given) => Result) {
  const name = functions++;
  return (...given: Given): Result => {
    const { text, owner = make } = keyOf(given);
    const key = `${name} ${text}`;
    const owned = results.get(owner) ?? new WeakMap<Entry, unknown>();
    const known = entries.get(key);
    if (known && isCurrent(known)) {
      use(key, known);
      return owned.get(known) as Result;
    }
    const entry: Entry = { bytes: 0, request, dependencies: new Set() };
    const [outer, began, keptBefore] = [dependencies, performance.now(), turn?.keptMs ?? 0];
    let result: Result;
    try {
      dependencies = entry.dependencies;
      result = make(...given);
    } finally {
      dependencies = outer;
    }
    drop(key);
    results.set(owner, (results.get(owner) ?? owned).set(entry, result));
    orphans.register(owner, key, entry);
    entry.bytes = key.length + newBytesIn(result);
    heldBytes += entry.bytes;
    use(key, entry);
    if (turn) pauseIfDue(turn, entry, keptBefore + performance.now() - began);
    return result;
  };
}

function isCurrent(entry: Entry): boolean {
  for (const { hasChanged } of entry.dependencies) if (hasChanged) return false;
  return true;
}

function use(key: string, entry: Entry): void {
  entries.delete(key);
  entries.set(key, entry);
  entry.request = request;
  for (const each of entry.dependencies) dependOn(each);
  if (turn?.resumesAfter === entry) turn.resumesAfter = undefined;
}

function drop(key: string): void {
  const entry = entries.get(key);
  if (!entry) return;
  entries.delete(key);
  orphans.unregister(entry);
  heldBytes -= entry.bytes;
}

/** The results that are now being made will be made again once this has changed. */
export function dependOn(dependency: Dependency): void {
  dependencies?.add(dependency);
}

/** For memory that the cache cannot free, such as a trace's own columns. */
export function exemptFromBudget(buffers: ArrayBufferLike[]): void {
  for (const buffer of buffers) accounted.add(buffer);
}

/** Call it after each request. It drops the least recently used results that exceed the budget. */
export function trimCache(budgetBytes = BUDGET_BYTES): void {
  for (const [key, entry] of entries) {
    if (heldBytes <= budgetBytes || entry.request > request - SPARED_REQUESTS) break;
    drop(key);
  }
  request++;
}

const [OBJECT_BYTES, MEASURED_ITEMS, MEASURED_DEPTH] = [64, 32, 5];

/** Roughly. A long list is judged by its first items. */
function newBytesIn(value: unknown, depth = 0): number {
  if (ArrayBuffer.isView(value)) {
    if (accounted.has(value.buffer)) return OBJECT_BYTES;
    accounted.add(value.buffer);
    return value.buffer.byteLength;
  }
  if (typeof value !== "object" || !value || depth === MEASURED_DEPTH) return 8;
  const items = Array.isArray(value) ? value : Object.values(value);
  let bytes = OBJECT_BYTES * Math.max(1, items.length - MEASURED_ITEMS);
  for (const item of items.slice(0, MEASURED_ITEMS)) bytes += newBytesIn(item, depth + 1);
  return bytes;
}

interface Turn {
  began: number;
  /** How much of the time since then went into results that are now in the cache. */
  keptMs: number;
  /** The result at which the last turn ended, until this turn has found it again. */
  resumesAfter?: Entry;
}

let turn: Turn | undefined;

class Pause {
  readonly after: Entry;

  constructor(after: Entry) {
    this.after = after;
  }
}

/** Work pauses only where little of it would be lost, and only if the last pause lost none. */
function pauseIfDue(current: Turn, after: Entry, keptMs: number): void {
  current.keptMs = keptMs;
  const isWorthIt = keptMs >= Math.max(TURN_MS, (performance.now() - current.began) / 2);
  if (isWorthIt && !current.resumesAfter) throw new Pause(after);
}

/**
 * Does slow work without holding up its thread. The work is broken off after a cached step, and
 * started again once other tasks have had a turn. It then finds its earlier steps in the cache.
 */
export async function inTurns<T>(work: () => T, signal?: AbortSignal): Promise<T> {
  for (let resumesAfter: Entry | undefined; ; ) {
    signal?.throwIfAborted();
    turn = { began: performance.now(), keptMs: 0, resumesAfter };
    try {
      return work();
    } catch (thrown) {
      if (!(thrown instanceof Pause)) throw thrown;
      resumesAfter = thrown.after;
    } finally {
      turn = undefined;
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
}

import { sum } from "d3-array";
import { clear, createStore, delMany, get, set, update } from "idb-keyval";
import type { Result } from "../contracts/analysis";
import { sha256 } from "../math/hashes";
import { arraysToBlobs, blobsToArrays } from "./large-arrays";
import type { ResultStore } from "./results";

const BUDGET_BYTES = 2 ** 29;
/** Each entry counts as at least this large, which keeps the index short. */
const MIN_BYTES = 2 ** 18;
const INDEX = "index";

/** The stored entries, least recently used first. */
type Index = { key: string; build: string; bytes: number }[];

/** Finished results in IndexedDB. They are only a cache, so no failure of the store is an error. */
export class BrowserResults implements ResultStore {
  readonly #store = createStore("queuelore-results", "results");
  readonly #build: string;
  readonly #budgetBytes: number;
  #queue: Promise<unknown> = Promise.resolve();

  /** Results are keyed by `build`, since another build may compute different ones. */
  constructor(build: string, budgetBytes = BUDGET_BYTES) {
    this.#build = build;
    this.#budgetBytes = budgetBytes;
  }

  get(name: string): Promise<Result | undefined> {
    return this.#enqueue(async () => {
      const key = await this.#keyOf(name);
      const stored = await get(key, this.#store);
      if (!stored) return undefined;
      const result = (await blobsToArrays(stored)) as Result;
      await this.#recordUse(key, bytesOf(result));
      return result;
    });
  }

  set(name: string, result: Result): void {
    void this.#enqueue(async () => {
      const [key, bytes] = [await this.#keyOf(name), bytesOf(result)];
      if (bytes > this.#budgetBytes / 2) return;
      await this.#recordUse(key, bytes);
      await set(key, await arraysToBlobs(result), this.#store);
    });
  }

  clear(): Promise<void> {
    return this.#enqueue(() => clear(this.#store));
  }

  #keyOf(name: string): Promise<string> {
    return sha256([this.#build, name]);
  }

  /** Lists an entry as the newest, and deletes those of other builds and those past the budget. */
  async #recordUse(key: string, bytes: number): Promise<void> {
    const build = this.#build;
    let dropped: Index = [];
    const withEntry = (index: Index = []) => {
      const others = index.filter((entry) => entry.key !== key);
      const kept = [...others.filter((entry) => entry.build === build), { key, build, bytes }];
      while (sum(kept, (entry) => entry.bytes) > this.#budgetBytes) kept.shift();
      dropped = others.filter((entry) => !kept.includes(entry));
      return kept;
    };
    await update(INDEX, withEntry, this.#store);
    await delMany(
      dropped.map((entry) => entry.key),
      this.#store,
    );
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.#queue.then(work).catch(() => undefined);
    this.#queue = done;
    return done;
  }
}

/** An estimate: typed arrays count by their buffers, and other values as 8 bytes. */
function bytesOf(result: Result): number {
  const seen = new Set<unknown>([result]);
  let bytes = 0;
  for (const part of seen) {
    if (part instanceof ArrayBuffer) bytes += part.byteLength;
    else if (ArrayBuffer.isView(part)) seen.add(part.buffer);
    else {
      for (const child of part instanceof Map ? part.values() : Object.values(part as object)) {
        bytes += 8;
        if (child && typeof child === "object") seen.add(child);
      }
    }
  }
  return Math.max(MIN_BYTES, bytes);
}

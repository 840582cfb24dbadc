import { sum } from "d3-array";
import { clear, createStore, delMany, get, set, update } from "idb-keyval";
import type { Result } from "../contracts/analysis";
import { sha256 } from "../math/hashes";
import type { ResultStore } from "./results";

const BUDGET_BYTES = 2 ** 29;
/** So that the index stays short. */
const LEAST_BYTES = 2 ** 18;
const INDEX = "index";

/** What is stored, the longest unused first. */
type Index = { key: string; build: string; bytes: number }[];

/** Finished results in IndexedDB. They are only a cache, so no failure of the store is an error. */
export class BrowserResults implements ResultStore {
  readonly #store = createStore("queuelore-results", "results");
  readonly #build: string;
  readonly #budgetBytes: number;
  #turn: Promise<unknown> = Promise.resolve();

  /** Another `build` may compute other results. */
  constructor(build: string, budgetBytes = BUDGET_BYTES) {
    this.#build = build;
    this.#budgetBytes = budgetBytes;
  }

  get(name: string): Promise<Result | undefined> {
    return this.#inTurn(async () => {
      const key = await this.#keyOf(name);
      const result = await get<Result>(key, this.#store);
      if (result) await this.#list(key, bytesOf(result));
      return result;
    });
  }

  set(name: string, result: Result): void {
    void this.#inTurn(async () => {
      const [key, bytes] = [await this.#keyOf(name), bytesOf(result)];
      if (bytes > this.#budgetBytes / 2) return;
      await this.#list(key, bytes);
      await set(key, result, this.#store);
    });
  }

  clear(): Promise<void> {
    return this.#inTurn(() => clear(this.#store));
  }

  #keyOf(name: string): Promise<string> {
    return sha256([this.#build, name]);
  }

  /** Lists an entry as the newest, and deletes those of other builds and those past the budget. */
  async #list(key: string, bytes: number): Promise<void> {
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

  #inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.#turn.then(work).catch(() => undefined);
    this.#turn = done;
    return done;
  }
}

/** Roughly: typed arrays by their buffers, and anything else as a word. */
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
  return Math.max(LEAST_BYTES, bytes);
}

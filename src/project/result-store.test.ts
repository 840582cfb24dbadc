import "fake-indexeddb/auto";
import { createStore, keys } from "idb-keyval";
import { expect, test } from "vitest";
import { BrowserResults } from "./result-store";

const MEBIBYTE = 2 ** 20;
const resultOf = (bytes) => ({ model: { waits: new Uint8Array(bytes) } });

test("the longest unused result makes room, and another build's results are never given", async () => {
  const store = new BrowserResults("one", 3.5 * MEBIBYTE);
  for (const name of ["a", "b", "c"]) store.set(name, resultOf(MEBIBYTE));
  await store.get("a");
  store.set("d", resultOf(MEBIBYTE));
  store.set("too large", resultOf(2 * MEBIBYTE));
  const kept = await Promise.all(["a", "b", "c", "d", "too large"].map((name) => store.get(name)));
  expect(kept.map(Boolean)).toEqual([true, false, true, true, false]);

  const next = new BrowserResults("two");
  next.set("e", resultOf(1));
  expect(await next.get("a")).toBeUndefined();
  // The index, and the one result.
  expect(await keys(createStore("queuelore-results", "results"))).toHaveLength(2);
});

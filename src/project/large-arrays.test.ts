import { expect, test } from "vitest";
import { arraysToBlobs, blobsToArrays, largeBuffersIn, withOwnArrays } from "./large-arrays";

const large = new Float32Array(2 ** 18 + 1).map((_, i) => i).subarray(1);
const DATA = { a: { large }, again: [{ large }], small: Uint8Array.of(1), texts: ["x"] };

function expectWhole({ a, again, ...rest }) {
  expect(a.large).toBeInstanceOf(Float32Array);
  expect([a.large[0], a.large.length, a.large === again[0].large]).toEqual([1, 2 ** 18, true]);
  expect(rest).toEqual({ small: Uint8Array.of(1), texts: ["x"] });
}

test("a copy's large arrays can be transferred, and the original keeps its own", async () => {
  const copy = await withOwnArrays(DATA);
  expectWhole(structuredClone(copy, { transfer: largeBuffersIn(copy) }));
  expect(copy.a.large).toHaveLength(0);
  expectWhole(DATA);
});

test("large arrays come back from blobs as they were", async () => {
  const stored = structuredClone(await arraysToBlobs(DATA));
  expect(largeBuffersIn(stored)).toEqual([]);
  expectWhole(await blobsToArrays(stored));
});

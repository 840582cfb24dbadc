import { expose, wrap } from "comlink";
import { expect, test } from "vitest";
import { copied, moved } from "./transfer";

test("a copy's large arrays are moved to the other thread, and the originals stay", async () => {
  const large = new Float64Array(2 ** 17).fill(3);
  const data = { a: { large }, again: [{ large }], small: Uint8Array.of(1), texts: ["x"] };
  let pauses = 0;
  const copy = await copied(data, async () => pauses++);
  const { port1, port2 } = new MessageChannel();
  expose(({ a, again, ...rest }) => [a.large.at(-1), a.large === again[0].large, rest], port1);
  const received = await wrap(port2)(moved(copy));
  port1.close();
  expect(received).toEqual([3, true, { small: Uint8Array.of(1), texts: ["x"] }]);
  expect([pauses, copy.a.large.length, large.length]).toEqual([1, 0, 2 ** 17]);
  expect(data.small).toHaveLength(1);
});

import { expect, test, vi } from "vitest";
import { cached, dependOn, exemptFromBudget, inTurns, trimCache } from "./cache";

test("plain data is compared by value, and typed arrays by identity", () => {
  const make = vi.fn(() => ({}));
  const get = cached(make);
  const column = new Float64Array(1);
  expect(get(column, [1, 2], { zone: "UTC" })).toBe(get(column, [1, 2], { zone: "UTC" }));
  const others = [
    [column.slice()],
    [column],
    [1],
    ["1"],
    [[1, 2]],
    ["1,2"],
    [["1", "2"]],
    [['1","2']],
    [null],
    [undefined],
    [NaN],
  ];
  expect(new Set(others.map((given) => get(...given))).size).toBe(others.length);
});

test("a result is made again once anything that went into it has changed", () => {
  let source = { value: 1, hasChanged: false };
  const inner = cached(() => {
    dependOn(source);
    return source.value;
  });
  const outer = cached(() => 10 * inner());
  expect([inner(), outer()]).toEqual([1, 10]);
  source.hasChanged = true;
  source = { value: 2, hasChanged: false };
  expect(outer()).toBe(20);
});

test("over the budget, the least recently used go, but not what the latest requests used", () => {
  for (let i = 0; i < 3; i++) trimCache(0);
  const own = new Uint8Array(5e6);
  exemptFromBudget([own.buffer]);
  const made = [];
  const get = cached((name) => made.push(name) && { own, bytes: new Uint8Array(1e6) });
  for (const name of "abca") get(name);
  trimCache(0);
  trimCache(0);
  trimCache(2.5e6);
  for (const name of "acb") get(name);
  expect(made.join("")).toBe("abcb");
});

/** Steps that each seem to take 30 ms. */
function slowSteps() {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const log = [];
  const step = cached((name) => {
    now += 30;
    log.push(name);
    return name;
  });
  return { log, step };
}

test("work in turns lets other tasks in, and makes no step twice", async () => {
  const { log, step } = slowSteps();
  const work = inTurns(() => ["a", "b", "c"].map((name) => step(name)).join(""));
  log.push("brush");
  expect(await work).toBe("abc");
  expect(log).toEqual(["a", "brush", "b", "c"]);
});

test("it can be cancelled between steps", async () => {
  const { log, step } = slowSteps();
  const controller = new AbortController();
  const work = inTurns(() => [step("a"), step("b")], controller.signal);
  controller.abort();
  await expect(work).rejects.toThrow("aborted");
  expect(log).toEqual(["a"]);
});

test("it ends even if its steps are never found again", async () => {
  const { log, step } = slowSteps();
  await inTurns(() => [step(new Int8Array(1)), step(new Int8Array(2))]);
  expect(log.map(({ length }) => length)).toEqual([1, 1, 2]);
});

import { expect, test, vi } from "vitest";
import { inTurns } from "../../math/cache";
import { inSteps } from "./in-steps";

test("work is broken off at every step, also after other such work, and none is done twice", async () => {
  let [turn, ticks] = [0, 0];
  const turnsOf = inSteps(function* (_name) {
    const first = turn;
    yield;
    ticks++;
    return [first, turn];
  });
  function work() {
    turn++;
    return [...turnsOf("a"), ...turnsOf("b")];
  }
  const clock = vi.spyOn(performance, "now").mockImplementation(() => 0);
  const turns = await inTurns(work, undefined, 0).finally(() => clock.mockRestore());
  expect(new Set(turns).size).toBe(4);
  expect(ticks).toBe(2);
});

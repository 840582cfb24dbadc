import { expect, test, vi } from "vitest";
import { analysisById } from "./catalogue";
import { checkMemory } from "./run-memory";
import { sampleTrace } from "./sample";
import { Session } from "./session";

const simulate = analysisById("simulate");
/** Its pages are never touched, so it takes no real memory. */
const holding = (gib) => ({ model: { waits: new Uint8Array(gib * 2 ** 30) } });

test("one replay of ten million jobs fits, and a second is refused with the ways out", () => {
  expect(() => checkMemory(simulate, 1e7, [holding(1)])).not.toThrow();
  expect(() => checkMemory(simulate, 1e7, [holding(1), holding(1.5)])).toThrow(
    "A run on 10,000,000 jobs needs about 3.1 GiB, and the other runs hold 2.5 GiB. The page's limit for runs is 5 GiB. Remove a run, keep fewer jobs",
  );
});

test("removing runs is not advised where it would not help", () => {
  expect(() => checkMemory(simulate, 2e7, [holding(1)])).toThrow(
    "needs about 6.1 GiB. The page's limit for runs is 5 GiB. Keep fewer jobs",
  );
});

test("the page refuses such a run before it computes anything", async () => {
  const compute = vi.fn();
  const { info, jobs } = sampleTrace(100);
  const sample = async () => ({ info, jobs: { ...jobs, count: 2e7, cover: [] } });
  const withLoader = (use) => use({ sample });
  const session = new Session({ run: (_, __, work) => work({ compute, withLoader }) });
  await session.openSample(0, "large");
  const view = { parameters: {}, inputs: [], queued: [] };
  await expect(session.run(1, "large", "simulate", view, () => {})).rejects.toThrow("5 GiB");
  expect(compute).not.toHaveBeenCalled();
});

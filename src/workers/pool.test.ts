import { expect, test } from "vitest";
import { Pool } from "./pool";

async function mostAtOnce(pool, sizes) {
  let [running, most] = [0, 0];
  const task = async () => {
    most = Math.max(most, ++running);
    await new Promise((resolve) => setImmediate(resolve));
    running--;
    throw new Error("A failure must free its place too.");
  };
  await Promise.allSettled(sizes.map((bytes) => pool.run(bytes, task)));
  return most;
}

test("the pool shrinks as the copies grow", async () => {
  expect(await mostAtOnce(new Pool(3, 100), [1, 1, 1, 1, 1])).toBe(3);
  expect(await mostAtOnce(new Pool(3, 100), [50, 50, 50, 50])).toBe(2);
  expect(await mostAtOnce(new Pool(3, 100), [500, 500])).toBe(1);
});

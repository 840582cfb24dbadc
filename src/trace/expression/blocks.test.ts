import { expect, test, vi } from "vitest";
import { inTurns } from "../../math/cache";
import { numberColumn } from "../columns";
import { Jobs } from "../jobs";
import { BLOCK_JOBS, inBlocks } from "./blocks";
import { computedColumn, matching } from "./evaluate";

// The last block has a single job, which must not be taken for a constant.
const COUNT = 2 * BLOCK_JOBS + 1;
const rows = Array.from({ length: COUNT }, (_, row) => row);
const waitOf = (row) => (row % 7 === 0 ? NaN : row % 100);
const waits = (of) => numberColumn("Wait", "duration", Float64Array.from(rows, of));

function largeLog() {
  const name = { kind: "text", label: "Name", codes: Int32Array.from(rows) };
  const columns = { wait: waits(waitOf), name: { ...name, texts: rows.map((row) => `j${row}`) } };
  return new Jobs({ count: COUNT, clock: { origin: null, zone: "UTC" }, columns });
}

test("rules and columns are right for every job of a log that is taken in blocks", () => {
  const jobs = largeLog();
  expect(matching(`wait > 90 || name contains "107"`, jobs)).toEqual(
    Uint8Array.from(rows, (row) => +(waitOf(row) > 90 || `${row}`.includes("107"))),
  );
  expect(computedColumn("twice", "2 * wait", jobs).values).toEqual(
    Float64Array.from(rows, (row) => 2 * waitOf(row)),
  );
  expect(computedColumn("long", "wait > 50", jobs).codes).toEqual(
    Int8Array.from(rows, (row) => (row % 7 === 0 ? -1 : +(row % 100 > 50))),
  );
});

test("when a column is replaced, the answer follows it and the earlier one is untouched", () => {
  const jobs = largeLog();
  const before = matching("wait == 1", jobs);
  jobs.attach(
    "wait",
    waits(() => 1),
  );
  expect([before.includes(0), matching("wait == 1", jobs).includes(0)]).toEqual([true, false]);
});

test("other work gets a turn between blocks, and no block is done twice", async () => {
  const order = [];
  const now = vi.spyOn(performance, "now").mockImplementation(() => 1000 * order.length);
  const slow = inBlocks((_, { count }) => {
    order.push(count);
    return new Uint8Array(count);
  });
  const jobs = largeLog();
  const done = inTurns(() => slow("", jobs));
  order.push("brush");
  await done;
  now.mockRestore();
  expect(order).toEqual([0, "brush", BLOCK_JOBS, BLOCK_JOBS, 1]);
});

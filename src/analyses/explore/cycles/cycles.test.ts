import { maxIndex, range } from "d3-array";
import { expect, test } from "vitest";
import { STOCKHOLM, workspaceOf } from "../../../testing/traces";
import { cycleStatsOf } from "./run";

test("the weekly cycle keeps to local time across a change of the clocks", async () => {
  // Tuesdays at 9:30 in Stockholm, from 7 January 1997; summer time began on 30 March.
  const tuesdays = range(24).map(
    (week) => (6 + 7 * week) * 86_400 + (week < 12 ? 9.5 : 8.5) * 3600,
  );
  const { parts } = cycleStatsOf(
    undefined,
    (
      await workspaceOf(
        tuesdays.map((submit) => ({ submit })),
        STOCKHOLM,
      )
    ).jobs,
  );
  expect(maxIndex(parts.cycle)).toBe(24 + 9);
  expect(parts.cycle[24 + 9]).toBeCloseTo(1 - 1 / 168, 9);
});

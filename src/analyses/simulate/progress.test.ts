import { range } from "d3-array";
import { expect, test } from "vitest";
import { pacedProgress } from "./progress";

test.each([20, 5000])(
  "progress is the share of the time, if the replay takes %i ms",
  (replaying) => {
    let now = 0;
    const reports = [];
    const report = (share) => reports.push([share, now]);
    const progress = pacedProgress({ layout: 2, metrics: 1 }, report, () => now);
    now += 10;
    progress.replay(0);
    for (const [step, time] of [
      [progress.replay, replaying],
      [progress.of("layout"), 20],
      [progress.of("metrics"), 10],
    ])
      for (const tenths of range(1, 11)) {
        now += time / 10;
        step(tenths / 10);
      }
    expect(reports).toHaveLength(31);
    for (const [share, time] of reports.slice(1)) expect(share).toBeCloseTo(time / now);
  },
);

import { describe, expect, test } from "vitest";
import { findChanges } from "../../engines/detection/shifts";
import { gather } from "../../math/order";
import { seededRandom } from "../../math/random";
import { DATA, open } from "../../testing/reference";
import { run } from "../../testing/traces";
import { classesOf } from "../../trace/classes";

/** Long classes are cut to this, to keep the test quick. */
const MOST_JOBS = 2000;

/** The percentage of users in whose jobs a shift is found within ten jobs of where it was planted. */
function foundShare(jobs, factor) {
  const random = seededRandom(1);
  const found = classesOf(jobs, "user")
    .members.map((rows) => gather(jobs.numbers("runtime"), rows).filter((seconds) => seconds > 0))
    .filter((runtimes) => runtimes.length >= 100)
    .map((all) => {
      const runtimes = all.slice(0, MOST_JOBS);
      const at = Math.floor((0.3 + 0.4 * random()) * runtimes.length);
      const planted = runtimes.map((seconds, i) => (i < at ? seconds : factor * seconds));
      return findChanges(planted, "lasting").shifts.some(({ from }) => Math.abs(from - at) <= 10);
    });
  return Math.round((100 * found.filter(Boolean).length) / found.length);
}

describe.skipIf(!DATA)("the real logs in $REFERENCE_DATA", () => {
  // docs/methods.md gives these. The first three were among those tuned on.
  test.each([
    ["KTH-SP2-1996-2.1-cln", { by20: 91, by5: 75, markers: 3.3 }],
    ["LLNL-Thunder-2007-1.1-cln", { by20: 85, by5: 68, markers: 2.9 }],
    ["NASA-iPSC-1993-3.1-cln", { by20: 97, by5: 82, markers: 1.5 }],
    ["CTC-SP2-1996-3.1-cln", { by20: 91, by5: 74, markers: 2.3 }],
    ["Sandia-Ross-2001-1.1-cln", { by20: 89, by5: 56, markers: 4.6 }],
    ["CEA-Curie-2011-2.1-cln", { by20: 88, by5: 70, markers: 3.7 }],
    ["RICC-2010-2", { by20: 89, by5: 67, markers: 1.8 }],
  ])("planted shifts and markers in 1,000 jobs of %s", async (log, wanted) => {
    const workspace = await open(`swf/${log}.swf.gz`);
    const { jobs } = workspace;
    const { values, tables } = (await run(workspace, "anomalies")).result;
    const { shifts } = values;
    expect(tables[0].rows.filter(({ factor }) => factor > 0.5 && factor < 2)).toEqual([]);
    expect({
      by20: foundShare(jobs, 20),
      by5: foundShare(jobs, 5),
      markers: Number(((1000 * shifts) / jobs.count).toFixed(1)),
    }).toEqual(wanted);
  });

  test("the first anomaly of a short log is the flurry that holds nearly all its waiting", async () => {
    const [first] = (await run(await open("slurm/xdmod-phillips.log"), "anomalies")).result.model;
    expect(first.kind).toBe("flurry");
    expect(first.effect.figure).toMatch(/wait|slowdown/);
    expect(first.effect.change).toBeLessThan(-0.9);
  });

  test("on KTH every anomaly's expression selects just its jobs", async () => {
    const workspace = await open("swf/KTH-SP2-1996-2.1-cln.swf.gz");
    const { model } = (await run(workspace, "anomalies")).result;
    const countOf = ({ select, tieBreak }) => {
      const expression = tieBreak ? `${select} && anomalies.${tieBreak}` : select;
      return workspace.select([{ source: "", expression }]).selection.count(0);
    };
    expect(model.length).toBeGreaterThan(100);
    expect(model.map(countOf)).toEqual(model.map(({ rows }) => rows.length));
  });
});

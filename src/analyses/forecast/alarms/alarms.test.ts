import { range } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { habitualJobs, inTurn } from "../../../testing/habits";
import { cells, run, workspaceOf } from "../../../testing/traces";

const ID = "forecast-alarms";
const raised = (workspace) =>
  cells(workspace.jobs, "alarm").flatMap((alarm, job) => (alarm ? job : []));

test.each(["runtimes", "errors"])(
  "the plot's alarms are the column's, when it watches %s",
  async (watch) => {
    const runtimes = habitualJobs(200, { users: 1, spread: 0.1 }).map(
      ({ runtime }, i) => runtime * (i < 100 ? 1 : 2 + (i % 2) * 20),
    );
    const workspace = await workspaceOf(inTurn(runtimes));
    await run(workspace, ID, { watch });
    const { figures } = await presentView(workspace, ID, {}, [], { sizes: {} });
    expect(raised(workspace)[0]).toBeGreaterThanOrEqual(102);
    expect(figures[0].layers[0].marks.map(({ x }) => x - 0.5)).toEqual(raised(workspace));
  },
);

test("an alarm restarts the models, widens the band and shortens the horizon", async () => {
  const steady = inTurn(range(63).map((i) => (i < 60 ? 100 + (i % 7) : 1000)));
  const others = range(5).map((i) => ({ submit: 63e6 + i, wait: 0, runtime: 1, user: 2 + i }));
  const burst = [64e6, 64e6].map((submit) => ({ submit, wait: 0, runtime: 1000, user: 1 }));
  const workspace = await workspaceOf([...steady, ...others, ...burst]);
  const { result } = await run(workspace, ID);
  expect(raised(workspace)).toEqual([62]);
  const [reacting, plain, keeping] = result.model.map(({ issued }) => issued);
  expect(reacting.forecast[68]).toBeCloseTo(1000);
  expect(plain.forecast[68]).toBeLessThan(1000.001);
  const width = ({ low, high }) => Math.log(high[68] / low[68]);
  expect(width(reacting) / width(plain)).toBeGreaterThan(1.5);
  // The second is beyond the horizon, and so goes by all jobs, which have lately been short.
  expect(reacting.forecast[69]).toBeLessThan(10);
  expect(keeping.forecast[69]).toBeCloseTo(1000);
  const { figures } = await presentView(workspace, ID, {}, [], { sizes: {} });
  expect(figures[3].layers[0].marks.slice(61).map(({ y }) => y)).toEqual([32, 1, 2, 4]);
});

test("the slow smoother must be the slower", async () => {
  await expect(run(await workspaceOf(inTurn([1])), ID, { slow: 0.9 })).rejects.toThrow(
    "less than fast",
  );
});

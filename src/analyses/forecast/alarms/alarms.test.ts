import { mean, range, sum } from "d3-array";
import { randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "../../../math/random";
import { presentView } from "../../../project/presenting";
import { habitualJobs, inTurn } from "../../../testing/habits";
import { cells, run, workspaceOf } from "../../../testing/traces";
import { forecastAccuracy } from "../../../trace/metrics";

const ID = "forecast-alarms";
const raised = (workspace) =>
  cells(workspace.jobs, "alarm").flatMap((alarm, job) => (alarm ? job : []));

test.each(["runtimes", "errors"])(
  "the plot's alarms are the column's, when it watches %s",
  async (watch) => {
    const runtimes = habitualJobs(200, { users: 1, spread: 0.1 }).map(
      ({ runtime }, i) => runtime * (i < 100 ? 1 : 20 + (i % 2) * 60),
    );
    const workspace = await workspaceOf(inTurn(runtimes));
    await run(workspace, ID, { watch });
    const { figures } = await presentView(workspace, ID, {}, [], { sizes: {} });
    expect(raised(workspace)[0]).toBeGreaterThanOrEqual(102);
    expect(figures[0].layers[0].marks.map(({ x }) => x - 0.5)).toEqual(raised(workspace));
  },
);

test("an alarm moves all the class's forecasts to the new level, and widens their band", async () => {
  const steady = range(60).map((i) => 100 + 10 * (i % 7));
  const others = range(5).map((i) => ({ submit: 63e6 + i, wait: 0, runtime: 1, user: 2 + i }));
  const burst = [64e6, 64e6].map((submit) => ({ submit, wait: 0, runtime: 1000, user: 1 }));
  const workspace = await workspaceOf([
    ...inTurn([...steady, 900, 1000, 1100]),
    ...others,
    ...burst,
  ]);
  const { result } = await run(workspace, ID);
  expect(raised(workspace)).toEqual([62]);
  const [reacting, plain] = result.model.map(({ issued }) => issued);
  for (const job of [68, 69]) expect(reacting.forecast[job]).toBeCloseTo(1000);
  expect(plain.forecast[68]).not.toBeCloseTo(1000, -1);
  const width = ({ low, high }) => Math.log(high[68] / low[68]);
  expect(width(reacting) / width(plain)).toBeGreaterThan(1.5);
  expect(result.values.accuracyAfter).toBeCloseTo(1);
  const { figures } = await presentView(workspace, ID, {}, [], { sizes: {} });
  expect(figures[3].layers[0].marks.slice(61).map(({ y }) => y)).toEqual([0, 3, 4, 5]);
});

test("the response ends, and leaves the models as they would have been", async () => {
  const runtimes = habitualJobs(120, { users: 1, spread: 0.1 }).map(
    ({ runtime }, i) => runtime * (i < 60 ? 10 : 100),
  );
  const { model } = (await run(await workspaceOf(inTurn(runtimes)), ID)).result;
  const [reacting, plain] = model.map(({ issued }) => issued.forecast);
  expect(range(120).filter((job) => model[0].isAfterAlarm[job])).toEqual(range(63, 79));
  expect(reacting.slice(79)).toEqual(plain.slice(79));
});

/** Ten users, whose run times rise or fall eightfold at their 60th job and go back at their 150th. */
function withPlantedChanges(seed, spread) {
  const noise = randomNormal.source(seededRandom(seed))(0, spread);
  return range(2000).map((i) => {
    const [user, turn] = [i % 10, Math.floor(i / 10)];
    const factor = turn >= 60 && turn < 150 ? 8 ** (user % 2 ? 1 : -1) : 1;
    const runtime = Math.ceil(600 * factor * Math.exp(noise()));
    return { submit: 1000 * i, wait: 0, runtime, user };
  });
}

test.each([
  [101, 0.2],
  [102, 0.3],
  [103, 0.5],
])("it helps on the 20 jobs after planted changes (seed %d, noise %d)", async (seed, spread) => {
  const jobs = withPlantedChanges(seed, spread);
  const { model, values, tables } = (await run(await workspaceOf(jobs), ID)).result;
  const after = [...range(600, 800), ...range(1500, 1700)];
  const [reacting, plain] = model.map(({ issued }) =>
    mean(after, (job) => forecastAccuracy(issued.forecast[job], jobs[job].runtime)),
  );
  expect(reacting - plain).toBeGreaterThan(0.01);
  expect(sum(after, (job) => model[0].alarms[job])).toBeGreaterThanOrEqual(16);
  expect(values.alarms).toBeLessThanOrEqual(21);
  expect(tables[0].rows[0].finding).toMatch(/^The response raises accuracy by 0\.0\d\d over all/);
});

test("the findings say first when the response does harm, or is never used", async () => {
  const findingOn = async (runtimes) =>
    (await run(await workspaceOf(inTurn(runtimes)), ID)).result.tables[0].rows[0].finding;
  const steady = range(60).map((i) => 100 + 10 * (i % 7));
  expect(await findingOn(steady)).toMatch(/^No class raised an alarm/);
  expect(await findingOn([...steady, 900, 900, 900])).toMatch(/is untested/);
  expect(await findingOn([...steady, 900, 1000, 1100, 1100])).toMatch(/^The response lowers/);
});

test("the slow smoother must be the slower", async () => {
  await expect(run(await workspaceOf(inTurn([1])), ID, { slow: 0.9 })).rejects.toThrow(
    "less than fast",
  );
});

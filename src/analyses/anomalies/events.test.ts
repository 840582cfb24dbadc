import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../math/calendar";
import { presentView } from "../../project/presenting";
import { summarise } from "../../query/summary";
import { layoutOf, pinned } from "../../testing/pins";
import { anyJobs, rule, run, SEEDED, STOCKHOLM, workspaceOf } from "../../testing/traces";
import { RESOURCES } from "../../trace/resources";
import { effectSentence, effectsIn } from "./effects";

/** Three users take turns to submit an hour's job every ten minutes, which waits for a minute. */
const steady = (days, change = () => {}) =>
  range(0, days * DAY, 600).map((submit, i) => {
    const job = { submit, wait: 60, runtime: HOUR, processors: 1, user: i % 3, status: 1 };
    return { ...job, ...change(job, i) };
  });
const isWithin = (time, from, length) => time >= from && time < from + length;
const heldUntil = (time, { submit }) => ({ wait: time - submit });

async function search(jobs) {
  const workspace = await workspaceOf(jobs, STOCKHOLM);
  const { values, model, tables } = (await run(workspace, "anomalies")).result;
  return { workspace, values, model, tables, kinds: model.map(({ kind }) => kind) };
}

test("a steady log has no anomaly", async () =>
  expect((await search(steady(30))).kinds).toEqual([]));

test("an outage is one event with the jobs that it killed", async () => {
  const killed = range(40).map((i) => ({
    ...steady(1)[i],
    submit: 5 * DAY - 600,
    runtime: 500,
    processors: 0.01,
    status: 0,
  }));
  const { model, values } = await search([
    ...steady(10, (job) =>
      isWithin(job.submit, 5 * DAY - HOUR, 11 * HOUR) ? heldUntil(5 * DAY + 10 * HOUR, job) : {},
    ),
    ...killed,
  ]);
  expect(values).toMatchObject({ outages: 1, failureBursts: 1, events: 1 });
  expect(model[0].sentence).toBe(
    "Almost nothing ran for 10.3 h from 1997-01-05 23:40, and 61 jobs of 3 users were left waiting. Without those jobs, the log's mean wait is 93% lower. The same event also shows as a burst of failures.",
  );
});

test("an idle machine is no outage if nothing waits, or only one user's jobs do", async () => {
  const isQuiet = ({ submit }) => isWithin(submit, 5 * DAY, 10 * HOUR);
  const held = (job) => isQuiet(job) && { ...heldUntil(5 * DAY + 10 * HOUR, job), user: 1 };
  expect((await search(steady(10).filter((job) => !isQuiet(job)))).values.outages).toBe(0);
  expect((await search(steady(10, held))).values.outages).toBe(0);
});

test("a job that was held long before an outage is not put down to it", async () => {
  const end = 5 * DAY + 10 * HOUR;
  const isHeld = ({ submit }) => submit === DAY || isWithin(submit, 5 * DAY, 10 * HOUR);
  const [{ facts }] = (await search(steady(10, (job) => isHeld(job) && heldUntil(end, job)))).model;
  expect(facts).toMatchObject({ to: end, jobs: 55 });
});

test("where a user settles into the usual run time, it is the trials that are the anomaly", async () => {
  const { model, workspace } = await search(
    range(400).map((i) => ({ submit: 600 * i, user: 1, runtime: i < 30 ? 10 : HOUR })),
  );
  expect([...model[0].rows]).toEqual(range(30));
  expect(model[0].sentence).toContain("was 10 s for 30 jobs, and went to the usual 1 h on 1 Jan");
  expect(workspace.jobs.values("shift")[30]).toBe(360);
});

test("many jobs that fail at the usual rate are no burst of failures", async () => {
  const failing = (_, i) => ({ status: i % 5 ? 1 : 0 });
  const batch = (status) =>
    range(300).map((i) => ({ ...steady(1)[0], submit: 3 * DAY + i, user: i % 9, ...status(0, i) }));
  const burstsWith = async (status) =>
    (await search([...steady(10, failing), ...batch(status)])).values.failureBursts;
  expect([await burstsWith(failing), await burstsWith(() => ({ status: 0 }))]).toEqual([0, 1]);
});

test("a rise in waits must last a week", async () => {
  const risen = (days) =>
    search(
      steady(40, ({ submit }) => isWithin(submit, 20 * DAY, days * DAY) && { wait: HOUR / 2 }),
    );
  expect((await risen(2)).kinds).toEqual([]);
  expect((await risen(20)).model.map(({ sentence }) => sentence)).toEqual([
    "The mean wait rose from 1 min to 30 min for the 2,880 jobs of 3 users submitted from 21 Jan 1997 to 9 Feb 1997. Without those jobs, the log's mean wait is 94% lower.",
  ]);
});

const FLURRY = range(500).map((i) => ({
  submit: 5 * HOUR + i,
  wait: 10 * i,
  runtime: 20,
  processors: 1,
  user: 1,
  status: 1,
}));

test("a flurry is found in a log of one day, and stands for the shifts that it makes", async () => {
  const { workspace, kinds, tables } = await search([...steady(1), ...FLURRY]);
  expect(kinds).toEqual(["flurry", "shift", "shift"]);
  expect(tables.at(-1).rows.map(({ partOf }) => partOf)).toEqual([null, 1, 1]);
  const listedFor = async (anomalyKind) =>
    (await presentView(workspace, "anomalies", {}, [], { sizes: {}, options: { anomalyKind } }))
      .tables[0].rows.length;
  expect([await listedFor("main"), await listedFor(""), await listedFor("shift")]).toEqual([
    1, 3, 2,
  ]);
});

test("a pin still draws an anomaly or a class that the search no longer finds", async () => {
  const { workspace } = await search([...steady(1), ...FLURRY]);
  const figureOf = async (...given) =>
    (await layoutOf(workspace, pinned(workspace, "anomalies", ...given))).panels[0].figure;
  const expression = 'user == "2" && submit >= "1997-01-01 10:00" && submit <= "1997-01-01 15:00"';
  const { layers } = await figureOf("anomaly", { selection: [{ source: "class", expression }] });
  expect(layers[1].marks).toHaveLength(10);
  expect((await figureOf("user-2")).title).toBe("user 2");
});

test("an effect is the largest change that a rule excluding the jobs makes to the summary", async () => {
  const names = [
    "jobs",
    "coreHours",
    "meanRuntime",
    "medianRuntime",
    "meanWait",
    "meanBoundedSlowdown",
  ];
  const sizeOf = (ratio) => Math.abs(Math.log(Math.max(ratio, 1e-6)));
  await fc.assert(
    fc.asyncProperty(anyJobs, async (rows) => {
      // The first job stays, so that every figure is known and above zero.
      const workspace = await workspaceOf([
        steady(1)[0],
        ...rows.map((row) => ({ ...row, user: 1 + (row.status & 1) })),
      ]);
      const { jobs } = workspace;
      const { codes, texts } = jobs.texts("user");
      const own = Uint32Array.from(range(jobs.count).filter((row) => texts[codes[row]] === "2"));
      const { change } = effectsIn(jobs, RESOURCES.cores)({ kind: "flurry", rows: own });
      const before = summarise(jobs, 10);
      workspace.setRules([rule('user != "2"')]);
      const after = summarise(workspace.jobs, 10);
      const sizes = names
        .filter((name) => before[name] > 0)
        .map((name) => sizeOf(after[name] / before[name]));
      expect(sizeOf(1 + change)).toBeCloseTo(Math.max(...sizes), 4);
    }),
    SEEDED,
  );
});

test.each([
  [-0.123, "is 12% lower"],
  [-0.998, "is over 99% lower"],
  [0.034, "is 3.4% higher"],
  [2.04, "is 3 times as high"],
  [0.0004, "under 0.1%"],
])("a change of %d reads %j", (change, words) =>
  expect(effectSentence({ figure: "Mean wait", change }, 2)).toContain(words),
);

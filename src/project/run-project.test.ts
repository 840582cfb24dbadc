import { expect, test } from "vitest";
import { sha256 } from "../math/hashes";
import { DEPARTMENTS, EXPORTS, Q1, Q2, truth, ZONE } from "../testing/quarters";
import { rule } from "../testing/traces";
import { open } from "./open";
import { writeProject } from "./project-file";
import { zipProject } from "./project-zip";
import { runProject } from "./run-project";

const FILES = {
  "q1.txt": EXPORTS["q1.txt"],
  "people.csv": `user,department\n${Object.entries(DEPARTMENTS).join("\n")}\n`,
  "prices.csv": "account,price\nalpha,2\nbeta,2\ngamma,2\n",
};
const sources = [];
for (const [name, text] of Object.entries(FILES))
  sources.push({ name, size: text.length, sha256: await sha256([text]), rules: [], runs: [] });
const [log, people, prices] = sources;
Object.assign(log, { kind: "jobs", settings: { zone: ZONE }, rules: [rule('user == "ada"')] });
for (const table of [people, prices]) table.kind = "table";

const REPORT = {
  name: "Quarterly",
  parameters: { period: "last quarter" },
  computed: [{ name: "units", expression: "3 * coreHours" }],
  rules: [rule('user != "eve"'), { ...rule("runtime < 0"), enabled: false }],
  table: people.sha256,
  rates: prices.sha256,
  zone: ZONE,
};
const documentWith = (reports) => ({ sources, active: log.sha256, figures: [], reports });
const traces = new Map(sources.map(({ name, sha256 }) => [sha256, new Blob([FILES[name]])]));
const zipped = async (...reports) =>
  new File([await zipProject(documentWith(reports), traces)], "project.zip");
const logs = [new File([EXPORTS["q2.txt"]], "q2.txt")];
const notEve = ({ user }) => user !== "eve";

test.each([
  ["a new log", logs, Q2],
  ["the project's own", [], Q1],
])(
  "a saved report runs on %s with its rules, columns, tables and zone",
  async (_, logs, quarter) => {
    const { values, tables } = await runProject("report", await zipped(REPORT), { logs });
    const { coreHours } = truth(quarter, notEve);
    expect(values).toMatchObject({
      ...quarter,
      coreHours: expect.closeTo(coreHours, 6),
      units: expect.closeTo(3 * coreHours, 6),
      charge: expect.closeTo(2 * coreHours, 6),
    });
    expect(tables.groups.map(({ name }) => name)).toContain("Physics");
  },
);

test("what the caller gives is added to the saved report, or takes a part's place", async () => {
  const { values, tables } = await runProject("report", await zipped(REPORT), {
    logs,
    where: 'user != "ada" && !(units < 0)',
    parameters: { by: "account" },
    inputs: { rates: new File([FILES["prices.csv"].replaceAll("2", "5")], "new.csv") },
  });
  const { coreHours } = truth(Q2, (job) => notEve(job) && job.user !== "ada");
  expect(values.charge).toBeCloseTo(5 * coreHours, 6);
  expect(tables.breakdown).toHaveLength(3);
});

test("any analysis runs on the project's trace, under its rules", async () => {
  const own = await open(new File([FILES["q1.txt"]], "q1.txt"), { where: 'user == "ada"' });
  expect((await runProject("summary", await zipped(REPORT))).values.jobs).toBe(own.count);
  const { values } = await runProject("report", await zipped());
  expect(values.coreHours).toBeCloseTo(truth(Q1, ({ user }) => user === "ada").coreHours, 6);
});

test("a rule that uses a run is left out with a warning, and one that does not fit stops the report", async () => {
  const withRule = (expression) => zipped({ ...REPORT, rules: [rule(expression)] });
  const { notes } = await runProject("report", await withRule("bursts.cluster == 3"), { logs });
  expect(notes.join()).toContain("uses a run's column or a joined one, and is left out");
  await expect(runProject("report", await withRule("colour == 3"), { logs })).rejects.toThrow(
    /"Quarterly" does not fit q2.txt.*colour/,
  );
});

test("a wrong request says what to do", async () => {
  const two = await zipped(REPORT, { ...REPORT, name: "Monthly" });
  const json = new File([writeProject(documentWith([REPORT]))], "project.json");
  for (const [attempt, message] of [
    [() => runProject("report", two, { logs }), 'report: "Quarterly" or report: "Monthly"'],
    [() => runProject("report", two, { report: "Montly" }), "Did you mean Monthly?"],
    [async () => runProject("report", await zipped(), { logs }), "click Save report"],
    [() => runProject("summary", two, { logs }), "name either the project or the log"],
    [() => runProject("summary", two, { zone: "UTC" }), "Leave out the options for reading"],
    [() => runProject("report", json, { logs }), "The project needs people.csv"],
    [() => open(two), "project.zip is a Queuelore project"],
    [() => open(json), "project.json is a Queuelore project"],
  ])
    await expect(attempt()).rejects.toThrow(message);
});

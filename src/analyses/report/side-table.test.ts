import { range } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { cells, read, run, STOCKHOLM, swf, workspaceOf } from "../../testing/traces";

const JOBS = range(24).map((i) => ({
  submit: 3600 * i,
  wait: 0,
  runtime: 3600,
  processors: 1,
  user: 1 + (i % 6),
  partition: 1 + (i % 2),
}));
const sixRows = (heading, row) => [heading, ...range(1, 7).map(row)].join("\n");
const asTable = async (text) => [asInput(new Workspace(await read(text)), "table")];

async function reportOn(log, table, given = {}, viewport = {}) {
  return presentView(log, "report", given, [], { sizes: {}, ...viewport }, await asTable(table));
}

const NODES = sixRows("node,rack,partition", (i) => `${i},r${i % 3},${1 + (i % 2)}`);

test.each([
  [NODES, {}, undefined],
  [NODES, { by: "user", key: "node" }, undefined],
  [sixRows("id,department", (i) => `${i},d${i % 2}`), {}, undefined],
  [NODES, { on: "user" }, "node user"],
  [sixRows("user,department", (i) => `${i},d${i % 2}`), {}, "user user"],
  [sixRows("room,name,UID", (i) => `${i},n${i},${i}`), {}, "uid user"],
  ["partition,hall\n1,east\n2,west", {}, "partition partition"],
])("%j with %j is joined as %s", async (table, given, expected) => {
  const { report, tables } = await reportOn(await workspaceOf(JOBS, STOCKHOLM), table, given);
  const { join } = report.form;
  expect(join && `${join.key} ${join.on}`).toBe(expected);
  expect(tables.some(({ id }) => id === "groups")).toBe(Boolean(expected));
  expect(report.warnings.join().includes("is not joined")).toBe(!expected);
});

test("a pin of groups that were joined by overlap alone still draws", async () => {
  const only = { figure: "largest-groups" };
  const { figures } = await reportOn(await workspaceOf(JOBS, STOCKHOLM), NODES, {}, { only });
  expect(figures.map(({ id }) => id)).toContain("largest-groups");
});

const CREATED = (i) => `2020-01-0${1 + (i % 2)}`;

test.each([
  ["table", "user,name,department,created", (i) => `u${i},N ${i},d${i % 3},${CREATED(i)}`],
  ["table", "id,name,department,start date", (i) => `${i},N ${i},d${i % 3},${CREATED(i)}`],
  ["table", "user,status,created,last login", (i) => `u${i},active,${CREATED(i)},2024-05-01`],
  ["table", "account,faculty,created", (i) => `a${i},d${i % 3},${CREATED(i)}`],
  ["table", "user,department,created", (i) => `u${i},d${i % 3},${1_600_000_000 + i}`],
  ["table", "node,rack,created", (i) => `n${i},r${i % 3},${CREATED(i)}`],
  ["jobs", "user,name,created", (i) => `u${i % 2},n${i},${CREATED(i)}`],
  ["jobs", "user,name,submit", (i) => `u${i},n${i},${CREATED(i)}`],
  ["jobs", "job id,user,created", (i) => `${i},u${i},${CREATED(i)}`],
  ["jobs", "user,created,cpus", (i) => `u${i},${CREATED(i)},4`],
  ["jobs", "user,created,status", (i) => `u${i},${CREATED(i)},failed`],
  ["jobs", "user,created,finished", (i) => `u${i},${CREATED(i)},2020-01-03`],
])("a %s has the columns %s", async (kind, heading, row) => {
  expect((await read(sixRows(heading, row))).info.kind).toBe(kind);
});

test("a staff list regroups by its departments, and not by its dates", async () => {
  const table = sixRows("user,department,created", (i) => `${i},d${i % 3},${CREATED(i)}`);
  const { report } = await reportOn(await workspaceOf(JOBS, STOCKHOLM), table);
  expect(report.form.join).toMatchObject({ key: "user", regroup: "department" });
});

test("a side table that is not UTF-8 is refused, but for one that was stored; a log opens", async () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const table = latin1("user,department\nada,Ökologie\nbo,Law\n");
  await expect(read(table)).rejects.toThrow(/not UTF-8.*"\ufffdkologie".*CSV UTF-8/);
  await expect(read(latin1("user,Fakultät\nada,Art\nbo,Law\n"))).rejects.toThrow("not UTF-8");
  expect((await read(table, { reopening: true })).jobs.count).toBe(2);
  expect((await read(latin1("submit,runtime,user\n0,5,jörg\n"))).info.kind).toBe("jobs");
});

test("names that differ only in normal form are one, in the log, the table and a filter", async () => {
  const forms = (name) => ["NFC", "NFD"].map((form) => name.normalize(form));
  const [users, units] = [forms("jörg"), forms("Ökologie")];
  const rows = range(600).map((i) => `${i},5,1,${i % 3 ? users[i % 2] : "bo"}`);
  const log = new Workspace(await read(["submit,runtime,cpus,user", ...rows].join("\n")));
  expect(new Set(cells(log.jobs, "user"))).toEqual(new Set(["bo", users[0]]));
  for (const expression of users.flatMap((u) => [`user == "${u}"`, `user contains "${u}"`]))
    expect(log.select([{ source: "filter", expression }]).selection.count(0)).toBe(400);
  const { tables } = await reportOn(log, `who,unit\n${users[1]},${units[1]}\nbo,${units[0]}\n`);
  expect(tables.find(({ id }) => id === "groups").rows).toMatchObject([
    { name: units[0], jobs: 600 },
  ]);
});

test.each([
  [{ capacity: 8 }, "8", "as set in the import settings"],
  [{}, "4", "as the log states"],
])("a capacity under the settings %j is told with its source", async (settings, size, source) => {
  const log = new Workspace(await read(swf(JOBS, `${STOCKHOLM}; MaxProcs: 4\n`), { settings }));
  const notesOf = async (id) => (await run(log, id)).result.notes.join(" ");
  expect(await notesOf("report")).toContain(`${size} processors (${source})`);
  expect(await notesOf("simulate")).toContain(`${size} processors in one pool: ${source}`);
});

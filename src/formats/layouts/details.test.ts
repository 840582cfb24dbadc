import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { datasetOf } from "../../project/dataset";
import { Workspace } from "../../project/workspace";
import { lines, T } from "../../testing/logs";
import { read, records, recordsIn } from "../../testing/traces";
import { readHosts } from "../values/host-lists";

const columnOf = async (content, name, settings) =>
  (await recordsIn(content, settings)).map((job) => job[name]);
const datasetWith = async (content) => datasetOf(new Workspace(await read(content)));
const csvOf = (dataset, more) => [...dataset.write({ to: "csv", ...more })].join("");

/** A table of jobs with more columns, given as rows of cells. */
const table = (...rows) =>
  lines(
    ...rows.map((cells, i) =>
      [i ? `${i},${T + i},60` : "id,submit,runtime_s", ...cells.map((cell) => `"${cell}"`)].join(),
    ),
  );

const TIMES = "2024-03-25T08:00:00|2024-03-25T08:00:00|2024-03-25T09:00:00";
const job = (id, state, tres, hosts, energy = 0) =>
  `${id}|ida|${state}|1:0|${TIMES}|700|4||cpu=4,${tres}|${hosts}||${energy}`;
const step = (id, state, tasks, usage = "") =>
  `${id}||${state}|0:125|${TIMES}||4|${tasks}|cpu=4|c01|cpu=00:01:00,${usage}mem=1G|9`;
const sacctOf = (i) => [
  job(`${i}1`, "COMPLETED", "billing=9,gres/gpu:a100=2,gres/gpu=2", "c[01-03,07]", 5000),
  step(`${i}1.batch`, "COMPLETED", 1, "gres/gpumem=2G,gres/gpuutil=20,"),
  step(`${i}1.0`, "OUT_OF_MEMORY", 4, "gres/gpuutil=150,"),
  job(`${i}2`, "FAILED", "gres/gpu=1", "c02"),
  step(`${i}2.0`, "OUT_OF_MEMORY", 2, "gres/gpuutil=0,"),
  job(`${i}3`, "FAILED", "gres/gpu=1", "c02"),
  step(`${i}3.0`, "FAILED", 1),
  job(`${i}4`, "CANCELLED by 12", "billing=4", "None assigned"),
];
const HEADER =
  "JobID|User|State|ExitCode|Submit|Start|End|Priority|NCPUS|NTasks|AllocTRES|NodeList|TRESUsageInTot|ConsumedEnergyRaw";
const SACCT = lines(HEADER, ...sacctOf(1));

describe("sacct", () => {
  const expected = {
    gpuModel: ["a100", undefined, undefined, undefined],
    gpuUse: [0.75, 0, undefined, undefined],
    hosts: ["c[01-03,07]", "c02", "c02", undefined],
    state: ["COMPLETED", "OUT_OF_MEMORY", "FAILED", "CANCELLED"],
    exitCode: ["1:0", "1:0", "1:0", "1:0"],
    tasks: [4, 2, 1, undefined],
    priority: [700, 700, 700, 700],
    billing: [9, undefined, undefined, 4],
    energy: [5000, undefined, undefined, undefined],
    nodelist: ["c[01-03,07]", "c02", "c02", "None assigned"],
  };
  const long = lines(HEADER, ...Array.from({ length: 400 }, (_, i) => sacctOf(i + 1)).flat());

  test.each([
    ["folded as they are read", long],
    ["read as rows", long.replaceAll("|", "\t")],
  ])("has every detail, with steps %s", async (_, log) => {
    const jobs = await recordsIn(log);
    for (const [name, values] of Object.entries(expected))
      expect(jobs.map((each) => each[name])).toEqual(Array(400).fill(values).flat());
  });

  test("a detail shares its column's array", async () => {
    const { exitCode, exitcode } = (await read(SACCT)).jobs.columns;
    expect(exitCode.codes).toBe(exitcode.codes);
  });

  test("what is cut short is made whole, or else unknown", async () => {
    const log = lines(HEADER, job(1, "OUT_OF_ME+", "", "c[01-0+"), job(2, "CANCELLED+", "", "c1+"));
    expect(await columnOf(log, "state")).toEqual(["OUT_OF_MEMORY", "CANCELLED"]);
    expect(await columnOf(log, "hosts")).toEqual([undefined, undefined]);
  });

  test("JSON has them too", async () => {
    const total = [{ type: "gres", name: "gpuutil", count: 50 }];
    const jobs = [
      {
        job_id: 1,
        time: { submission: T, start: T, end: T + 9, elapsed: 9 },
        state: { current: ["FAILED"] },
        exit_code: { return_code: { set: true, number: 2 } },
        priority: { set: true, number: 7 },
        nodes: "g[1-2]",
        tres: { allocated: [{ type: "gres", name: "gpu:h100", count: 2 }] },
        steps: [{ state: ["OUT_OF_MEMORY"], tasks: { count: 3 }, tres: { requested: { total } } }],
      },
    ];
    expect((await recordsIn(JSON.stringify({ jobs })))[0]).toMatchObject({
      ...{ state: "OUT_OF_MEMORY", exitCode: "2:0", priority: 7, tasks: 3 },
      ...{ hosts: "g[1-2]", gpuModel: "h100", gpuUse: 0.25 },
    });
  });

  test("the database's codes are decoded", async () => {
    const dump = lines(
      "id_job,state,exit_code,nodelist,time_submit,time_start,time_end,tres_alloc",
      `1,11,512,c[1-2],${T},${T},${T + 9},"1=4,3=800,5=6"`,
    );
    expect((await recordsIn(dump))[0]).toMatchObject({
      ...{ state: "OUT_OF_MEMORY", exitCode: "2:0", hosts: "c[1-2]", billing: 6, energy: 800 },
    });
  });
});

test("PBS names each host once, and a death out of memory as Slurm does", async () => {
  const pairs = `qtime=${T} start=${T} end=${T + 9} exec_host=n1/0*4+n1/1+n2/0-3,6 Exit_status=-27`;
  expect((await recordsIn(`03/25/2024 08:00:09;E;1.s;${pairs}\n`))[0]).toMatchObject({
    ...{ hosts: "n[1-2]", state: "OUT_OF_MEMORY", exitCode: "-27", exitStatus: -27 },
  });
});

test.each([
  ["n1/0*4+n2/0-3,6", "n[1-2]"],
  ["16*a:16*b", "a,b"],
  ["a:b:a", "a,b"],
  ["n1:ppn=8+n2:ppn=8", "n[1-2]"],
  ["a a b", "a,b"],
  ["['c08', 'c09', 'c10']", "c[08-10]"],
  ["[3 4 5]", "[3-5]"],
  ["{c1,c2}", "c[1-2]"],
  ["[1-4],[7-9]", "[1-4],[7-9]"],
  ["c1;c2", "c[1-2]"],
  ["[]", ""],
  ["c[01-04,0", ""],
  ["(null)", ""],
])("the hosts %s are %j", (text, list) => expect(readHosts(text)).toBe(list));

describe("any table", () => {
  test("gives details by its headings, and keeps those columns", async () => {
    const log = table(["Node list", "GPU type", "gpu_util"], ["c1 c2", "T4", 40], ["c3", "", 0.5]);
    const [first, second] = await recordsIn(log);
    expect(first).toMatchObject({ hosts: "c[1-2]", nodes: 2, gpuModel: "T4", gpuUse: 0.4 });
    expect(first).toMatchObject({ node_list: "c1 c2", gpu_type: "T4", gpu_util: 40 });
    expect(second.gpuUse).toBe(0.005);
  });

  test.each([
    ["gpu_util", [0.5, 1], [0.5, 1]],
    ["GPU util (%)", [0.5, 1], [0.005, 0.01]],
    ["gpu_util", ["1%", "0%"], [0.01, 0]],
    ["gpu_util", [50, 380], [undefined, undefined]],
    ["gpuUse", [50, 100], [0.5, 1]],
  ])("%s of %j is a use of %j", async (name, cells, uses) => {
    expect(await columnOf(table([name], ...cells.map((cell) => [cell])), "gpuUse")).toEqual(uses);
  });

  test("a column with the name of a detail or a derived field keeps it, whatever it holds", async () => {
    const names = ["status", "state", "Priority", "hosts", "energy", "gpuHours", "tasks"];
    const dataset = await datasetWith(table(names, ["done", "Ohio", "high", 3, 0, 5, "many"]));
    const rule = 'state == "Ohio" && priority == "high" && hosts > 2 && energy == 0';
    expect(dataset.where(`${rule} && gpuHours == 5 && tasks == "many"`).count).toBe(1);
    expect(csvOf(dataset, { anonymise: true })).not.toMatch(/Ohio|high|many/);
  });

  test("the user's choice of a column wins", async () => {
    const log = table(["where", "host"], ["a+b", "login1"]);
    expect(await columnOf(log, "hosts", { columns: { hosts: "where" } })).toEqual(["a,b"]);
    expect(await columnOf(log, "hosts", { columns: { hosts: "" } })).toEqual([undefined]);
  });

  test("Parquet's lists give hosts and counts, and other lists are not read", async () => {
    const list = (name, type) => [
      { name, repetition_type: "OPTIONAL", converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { name: "element", type, repetition_type: "OPTIONAL" },
    ];
    const columns = {
      submit: [T, T + 1, T + 2],
      runtime_s: [9, 9, 9],
      nodes: [[7, 8, 9], [2], []],
      cores_per_node: [[32, 32, 16], [4], null],
      gpus: [[0, 1, 2, 3], [0], []],
      power: [[1], [2], [3]],
    };
    const schema = Object.entries(columns).flatMap(([name, [cell]]) =>
      Array.isArray(cell)
        ? list(name, "INT32")
        : { name, type: "INT32", repetition_type: "REQUIRED" },
    );
    const file = parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      schema: [{ name: "root", num_children: 6 }, ...schema],
    });
    const trace = await read(new Uint8Array(file));
    expect(records(trace).map((job) => [job.hosts, job.nodes, job.processors, job.gpus])).toEqual([
      ["[7-9]", 3, 80, 4],
      ["2", 1, 4, 1],
      [undefined, undefined, undefined, 0],
    ]);
    expect(trace.info.facts).toEqual([{ key: "Lists not read", value: "power" }]);
  });
});

describe("writing", () => {
  test("hosts are expanded, and the details come last and read back", async () => {
    const dataset = await datasetWith(SACCT);
    expect(dataset.cells("hosts")).toEqual(["c01,c02,c03,c07", "c02", "c02", null]);
    const csv = csvOf(dataset);
    expect(csv).toMatch(
      /,eligible,exitcode,.*,consumedenergyraw,gpuModel,.*,energy,.*,cancelledAfter\r?\n/,
    );
    expect(csv).toContain(',"c01,c02,c03,c07",');
    const again = await datasetWith(csv);
    for (const name of dataset.columnNames) expect(again.cells(name)).toEqual(dataset.cells(name));
  });

  test("anonymised jobs share the nodes that they shared, under other names", async () => {
    const csv = csvOf(await datasetWith(SACCT), { anonymise: true });
    expect(csv).not.toMatch(/c0\d|a100|ida/);
    expect(await columnOf(csv, "hosts")).toEqual(["node[1-4]", "node2", "node2", undefined]);
    expect((await columnOf(csv, "state"))[1]).toBe("OUT_OF_MEMORY");
  });
});

test.each([
  ["gpuHours > 1.5", ["11"]],
  ['"c02" in hosts && state != "FAILED"', ["11", "12"]],
])("a slice of some columns can go by %s", async (expression, ids) => {
  const jobs = await recordsIn(SACCT, { slice: [expression], keep: ["tasks"] });
  expect(jobs.map(({ id }) => `${id}`)).toEqual(ids);
  expect(jobs[0].tasks).toBe(4);
  expect(jobs[0].billing).toBeUndefined();
});

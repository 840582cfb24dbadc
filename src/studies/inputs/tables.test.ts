import { expect, test } from "vitest";
import { rowsIn } from "../../contracts/study-tables";
import { asInput } from "../../project/recipes";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { read, run } from "../../testing/traces";
import { tableOf } from "./table-rows";
import { INSTANCES, MACHINES } from "./tables";

const fromFile = async (text, table = MACHINES) =>
  tableOf(table, { inputs: [asInput(new Workspace(await read(text)), table.id)] }, {}, []);

const ROWS = [
  { name: "Old", count: 10, speed: 1, idle: 70, busy: 150, price: 0.05, failures: 0 },
  { name: "New", count: 4, speed: 2.5, idle: 90, busy: 400, price: 0.2, failures: 0 },
];

test.each([
  "name,count,speed,idle,busy,price\nOld,10,1,70,150,0.05\nNew,4,2.5,90,400,0.2\n",
  "\ufeffType;Machines;Speed;Idle power (W);Busy power (W);Price an hour\r\nOld;10;1;70;150;0,05\r\nNew;4;2,5;90;400;0,2\r\n",
  "Model\tCost\tQty\tPerformance\tIdle (kW)\tPeak power (kW)\nOld\t$0.05\t10\t1\t0.07\t0.15\nNew\t$0.20\t4\t2.5\t0.09\t0.4\n",
  "name,count,speed,idle,busy,price\n,-,-,-,-,$\nOld,10,1,70,150,0.05\nNew,4,2.5,90,400,0.2\nTotal,14,3.5,160,550,0.25\n",
  "name,count,speed,idle,busy,price\n,,,kW,kW,\nOld,10,1,0.07,0.15,0.05\nNew,4,2.5,0.09,0.4,0.2\n",
  "name,Node count,speed,Idle_kW,Load W,Price per month,MTBF failure hours\nOld,10,1,0.07,150,$36.5,50000\nNew,4,2.5,0.09,400,$146,50000\n",
  "name,count,speed,idle,busy,Price (cents/h)\nOld,10,1,70,150,5\nNew,4,2.5,90,400,20\n",
])("a table of machines is read as people save it: %#", async (text) => {
  expect((await fromFile(text)).rows).toEqual(ROWS);
});

test.each([
  ["name,count,speed\n1,10,1\n2,4,2.5\n", ["1", "2"]],
  ["Model;Count;Speed\r\n6148;10;1\r\n8380;4;2,5\r\nTotal;14;3,5\r\n", ["6148", "8380"]],
  ["count,speed,type\n10,1,6148\n4,2.5,8380\n", ["6148", "8380"]],
  ["name,count,speed,notes\n1,10,1,old\n2,4,2.5,new\n", ["1", "2"]],
  ["generation,count,speed\n9,10,1\n10,4,2.5\n", ["9", "10"]],
  ["count,speed\n10,1\n4,2.5\n", ["machine type 1", "machine type 2"]],
  ["count,speed,idle,busy\n10,1,70,150\n4,2.5,90,400\n", ["machine type 1", "machine type 2"]],
])("names may be numbers, or missing: %#", async (text, [first, second]) => {
  const { rows, source } = await fromFile(text);
  expect(rows).toMatchObject([
    { name: first, count: 10, speed: 1 },
    { name: second, count: 4, speed: 2.5 },
  ]);
  expect(source.detail.includes("the rows are numbered")).toBe(first.startsWith("machine"));
});

test("a total under many numbered machines is no machine", async () => {
  const names = Array.from({ length: 40 }, (_, i) => `${i + 1}`);
  const { rows } = await fromFile(
    `name,count\n${names.map((name) => `${name},2\n`).join("")}Total,80\n`,
  );
  expect(rows.map(({ name }) => name)).toEqual(names);
});

test.each(["time,count,price\n0,10,1\n300,4,2\n600,5,2\n", "idle,busy\n10,90\n20,80\n"])(
  "a short series with such headings stays a series: %#",
  async (text) => {
    expect((await read(text)).info.kind).toBe("series");
    await expect(fromFile(text)).rejects.toThrow("Give it a first column headed Name");
  },
);

test("what a file lacks or has too much is said", async () => {
  const { rows, source } = await fromFile(
    "type,vCPUs,notes\nsmall,2,old\nlarge,8,new\n",
    INSTANCES,
  );
  expect(rows[1]).toMatchObject({ name: "large", cores: 8, speed: 1, price: 0.4 });
  expect(source.detail).toContain(
    'defaults are used for Speed and Price an hour; "notes" is not used',
  );
});

test.each([
  ["type,speed\na,1\nb,fast\n", 'b has "fast" for Speed'],
  ["count,speed\n1,1\n2,fast\n", 'machine type 2 has "fast" for Speed'],
  ["type,count\na,1.5\nb,2\n", "Give a whole number"],
  ["type,price,spot price\na,1,2\nb,1,2\n", 'both "price" and "spot price" could be Price an hour'],
  ["user,department\nada,physics\nbob,law\n", "is not a table of machine types"],
])("a wrong table is refused with its cause: %#", async (text, cause) => {
  await expect(fromFile(text)).rejects.toThrow(cause);
});

const studied = async (given, inputs) =>
  (await run(new Workspace(sampleTrace(50)), "makespan", { repeats: 1, ...given }, inputs)).result;

test("a table gives the same as rows, as JSON text and as a file", async () => {
  const csv = "name,count,speed,idle,busy,price\nOld,10,1,70,150,0.05\nNew,4,2.5,90,400,0.2\n";
  const asRows = await studied({ machines: ROWS });
  expect(await studied({ machines: JSON.stringify(ROWS, null, 1) })).toEqual(asRows);
  const asFile = await studied({}, [asInput(new Workspace(await read(csv)), "machines")]);
  // The table of inputs names the file.
  const outcome = ({ values, tables }) => [values, tables.filter(({ id }) => id !== "inputs")];
  expect(outcome(asFile)).toEqual(outcome(asRows));
  expect((await studied({})).values).not.toEqual(asRows.values);
});

test("the parameter holds what the editor saves, and nothing else", async () => {
  expect(rowsIn(MACHINES, ROWS)).toEqual(ROWS);
  await expect(studied({ machines: "machines.csv" })).rejects.toThrow("--input machines=FILE");
  await expect(studied({ machines: '[{"sped": 2}]' })).rejects.toThrow("Did you mean speed?");
  await expect(studied({ machines: "[3]" })).rejects.toThrow(/^machines cannot be \[3\]\. It must/);
  await expect(studied({ machines: "[{" })).rejects.toThrow("It is not valid JSON");
  expect(() => rowsIn(MACHINES, [{ name: "a" }, { name: "a" }])).toThrow("lists a twice");
});

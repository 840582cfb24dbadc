import { expect, test } from "vitest";
import { Workspace } from "../../../project/workspace";
import { rowsIn } from "../../../result/study-tables";
import { read } from "../../../testing/traces";
import { tableOf } from "./table-rows";
import { INSTANCES, MACHINES } from "./tables";

const fromFile = async (text, table = MACHINES) =>
  tableOf(table, { inputs: [new Workspace(await read(text)).asInput(table.id)] }, {}, []);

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

test("what a file lacks or has too much is said", async () => {
  const { rows, source } = await fromFile(
    "type,vCPUs,notes\nsmall,2,old\nlarge,8,new\n",
    INSTANCES,
  );
  expect(rows[1]).toEqual({ name: "large", cores: 8, speed: 1, price: 0.4 });
  expect(source.detail).toContain(
    'usual values stand in for Speed and Price an hour; "notes" is not used',
  );
});

test.each([
  ["type,speed\na,1\nb,fast\n", 'b has "fast" for Speed'],
  ["type,count\na,1.5\nb,2\n", "Give a whole number"],
  ["type,price,spot price\na,1,2\nb,1,2\n", 'both "price" and "spot price" could be Price an hour'],
  ["user,department\nada,physics\nbob,law\n", "is no table of machine types"],
])("a wrong table is refused with its cause: %#", async (text, cause) => {
  await expect(fromFile(text)).rejects.toThrow(cause);
});

test("the parameter holds what the editor saves, and nothing else", () => {
  expect(rowsIn(MACHINES, JSON.stringify(ROWS))).toEqual(ROWS);
  for (const text of ["machines.csv", '[{"sped": 2}]', "[3]"])
    expect(() => rowsIn(MACHINES, text)).toThrow("--input machines=FILE");
  expect(() => rowsIn(MACHINES, '[{"name": "a"}, {"name": "a"}]')).toThrow("lists a twice");
});

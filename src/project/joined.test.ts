import { expect, test } from "vitest";
import { open, run } from "../index";
import { job } from "../testing/replays";
import { read, swf } from "../testing/traces";

const LOG = swf([job(1, 10), job(1, 20), job(1, 30)]);
const joined = (table, log = LOG, options = {}) =>
  open(new File([log], "log"), { join: new File([table], "mine.csv"), ...options });

test.each([
  ["in another order", "id,p\n3,7.5\n1,5\n"],
  ["from pandas", ",JobID,p\n0,1.0,5.0\n1,3.0,7.5\n"],
  ["from R", '"","job_id","p"\n"1",1,5\n"2",2,NA\n"3",3,7.5\n'],
  ["from a German spreadsheet", "\ufeffJob ID;p\r\n1;5\r\n3;7,5\r\n;\r\n"],
  ["with a row twice", "p\tid\n5\t1\n5\t1\n7.5\t3\n"],
  ["with the log's own columns", "id,runtime,wait,p\n1,10,0,5\n3,30,0,7.5\n"],
])("a table %s joins on its ids", async (_, table) => {
  const log = await joined(table);
  expect(log.cells("p")).toEqual([5, null, 7.5]);
  expect(log.columnNames.filter((name) => /^column|_2$/.test(name))).toEqual([]);
});

test("the account names the jobs and the rows that did not match", async () => {
  expect((await joined("id,p\n1,5\n8,1\n9,1\n,2\n")).warnings.at(-1)).toBe(
    "mine.csv gives p to 1 of the 3 jobs. It has no row for 2 jobs, such as 2 and 3. Not matched to any job: 2 rows, such as 8 and 9. With no id: 1 row.",
  );
});

test("ids that are text match, and a job's attempts take their rows in order", async () => {
  const log = "id,submit,runtime\n7_1,0,5\n8,1,5\n7_1,2,6\n";
  expect((await joined("id,p\n8,2\n7_1,1\n7_1,3\n", log)).cells("p")).toEqual([1, 2, 3]);
  expect((await joined("id,p\n7_1,1\n", log)).cells("p")).toEqual([1, null, 1]);
  expect((await joined("id,p\n8,2\n", log)).cells("p")).toEqual([null, 2, null]);
});

test("no column of the log is replaced", async () => {
  const log = await joined("id,requestedTime,estimate\n1,3,4\n");
  expect(
    ["requestedTime", "requestedTime_2", "estimate_2"].map((name) => log.cells(name)[0]),
  ).toEqual([10, 3, 4]);
  expect(log.warnings.at(-1)).toContain("The name requestedTime is taken");
});

test("filters and computed columns may use it, and a later table replaces its column", async () => {
  const log = await joined("id,p\n1,5\n3,7\n", LOG, { define: { s: "60 * p" }, where: "p > 0" });
  expect(log.cells("s")).toEqual([300, 420]);
  const inputs = { columns: new File(["id,p\n2,1\n"], "new.csv") };
  const { dataset } = await run("forecast", log, { predictor: "column:s" }, { inputs });
  expect([dataset.cells("s"), log.cells("s")]).toEqual([[60], [300, 420]]);
});

test.each([
  ["name,p\na,1\n", "has no column of job ids. Its columns are name, p"],
  [
    "id,p\n11,1\n12,1\n",
    "No id in mine.csv is that of a job. It has ids such as 11 and 12, and the log has 1, 2 and 3",
  ],
  ["id,p\n1,1\n1,2\n", "has 2 different rows for the job 1"],
  ["id,runtime\n1,10\n", "no column beside the ids and the log's own"],
])("%j is refused", (table, message) => expect(joined(table)).rejects.toThrow(message));

test.each([
  "id,p\n1,5\n2,6\n",
  "job_id,runtime\n1,5\n2,6\n",
  "id,user,runtime,predicted\n1,a,5,6\n2,a,5,6\n",
])("dropped by itself, %j is a side table", async (text) =>
  expect((await read(text)).info.kind).toBe("table"),
);

import { expect, test } from "vitest";
import { cells, read, STOCKHOLM, workspaceOf } from "../../testing/traces";
import { Jobs } from "../jobs";
import { togglePick } from "./compose";
import { matching } from "./evaluate";
import { writeLiteral } from "./literals";
import { renameFields } from "./parse";

const DAY = 86_400;
const { jobs } = await workspaceOf(
  [
    { submit: 0, wait: 0, runtime: 600, processors: 6, status: 1, user: 3, group: 3 },
    {
      submit: 3 * DAY + 7200,
      wait: 5000,
      runtime: 601,
      processors: 1,
      status: 0,
      user: 31,
      group: 2,
    },
    { submit: 59 * DAY, runtime: 0, processors: 2, status: 1, user: 7 },
    { submit: 200 * DAY, wait: 30, processors: 4 },
  ],
  STOCKHOLM,
);
const idsWhere = (expression) =>
  cells(jobs, "id").filter((_, job) => matching(expression, jobs)[job]);

test.each([
  ["runtime > 10min", [2]],
  ["runtime >= 10 min && wait < 1.5h", [1, 2]],
  ['status == "failed" && wait > 2 * runtime', [2]],
  ['submit >= "1997-03-01"', [3, 4]],
  ['"1997-01-04 02:00" == submit', [2]],
  ['end < "1997-01-01" + 1h', [1]],
  ['weekday == "Saturday" && hour == 2', [2]],
  ["weekday in [3, 7]", [1, 4]],
  ["user == 3 || user == '7'", [1, 3]],
  ['user in ("3", 31)', [1, 2]],
  ['user contains "3"', [1, 2]],
  ["user < 10", [1, 3]],
  ["user == group", [1]],
  ["coreHours == 1 && slowdown == 1", [1]],
  ["max(wait, runtime, 0) > 1h || abs(-processors) ** 2 == 16", [2, 4]],
  ["true", [1, 2, 3, 4]],
])("%s", (expression, ids) => {
  expect(idsWhere(expression)).toEqual(ids);
});

test.each([
  ["wait != 0", [2, 4]],
  ['status != "completed"', [2]],
  ["!(wait > 0)", [1, 3]],
  ["!known(wait) || !known(user)", [3, 4]],
  ["processors / runtime > 0", [1, 2]],
  ['gpus >= 0 || account != "x"', []],
])("a comparison with an unknown is false: %s", (expression, ids) => {
  expect(idsWhere(expression)).toEqual(ids);
});

test.each([
  ["", "empty"],
  ["wait >", "something is missing at its end"],
  ["user = 3", "Write =="],
  ["wait > 1 and runtime > 1", "Write &&"],
  ["status == “failed”", "straight quotes"],
  ["runtime > 10m", "units of a duration"],
  ["runtime > 1,5", "decimal point"],
  ["Runtime > 1", "Did you mean runtime?"],
  ["status == failed", "Text goes in quotes"],
  ['status == "complete"', "A status is one of"],
  ["status == 1", "A status is one of"],
  ['submit > "March"', "is not a date"],
  ["1 < wait < 5", "Write a range as"],
  ["wait + 1", "Expected a condition"],
  ["wait & 1", "no operator &"],
  ["constructor > 1", "no field called constructor"],
  ["toString(wait) > 1", "no function toString"],
  ['user["length"] > 1', "a name is missing"],
  [`${"(".repeat(4900)}wait${")".repeat(4900)}`, "Cannot read|Expected a condition"],
])("error %# names its cause", (expression, words) => {
  expect(() => matching(expression, jobs)).toThrow(new RegExp(words.replace("?", "\\?")));
});

test.each([
  ["submit >= 1997-03-01", [3, 4]],
  ["1997-03-01 <= submit", [3, 4]],
  ["submit>=1997-03&&runtime==0", [3]],
  ["submit >= 1997-3-1", [3, 4]],
  ["submit >= 1997/03/01", [3, 4]],
  ["submit >= 1997.03.01", [3, 4]],
  ["submit >= 01.03.1997", [3, 4]],
  ['submit >= "1.3.1997"', [3, 4]],
  ["submit >= 03/1997", [3, 4]],
  ["submit > 28/02/1997 && submit > 2/28/1997", [3, 4]],
  ["submit == 1997-01-04 02:00", [2]],
  ["submit == 1997-01-04T01:00:00Z", [2]],
  ["submit == 4.1.1997 2:00", [2]],
  ["submit in [1997-01-01, 1997-03-01]", [1, 3]],
  ["!(start < (1997-01-04))", [2, 3, 4]],
  ["end < 1997-01-01 + 1h", [1]],
  ["submit + wait > 1997-03-01 - 1d", [4]],
  ["submit - 1997-03-01 >= 1d", [4]],
  ["1997-03-01 - submit > 1d", [1, 2]],
  ["max(submit, 1997-03-01) == submit", [3, 4]],
  ["floor(submit / 1d) * 1d == 1997-01-04", [2]],
  ["eligible > 1997-03-01", []],
  ["submit >= 2000s && submit < 1000000", [2]],
  ["wait > 2000-10-1", [2]],
  ["wait == 2000-10-1*1960", [4]],
  ["start - submit > 1997-03-01", [2]],
  ["start - submit > 2000 && submit % 1d > 2000", [2]],
  ["submit - 1997-03-01 > 2000", [4]],
  ['user == "1997-03-01"', []],
])("a date needs no quotes beside a time, and is arithmetic elsewhere: %s", (expression, ids) => {
  expect(idsWhere(expression)).toEqual(ids);
});

test.each([
  ["submit >= 1997", "Write 1997-01-01 for the start of that year, or 1997s"],
  ["1998 > end", "Write 1998-01-01"],
  ["start in [1997, 1998]", "bare number 1997"],
  ["submit + 1h < 19970301", "Write 1997-03-01 for the start of that day"],
  ["submit > 01/03/1997", "Write 1997-03-01 or 1997-01-03"],
  ["submit > 1/3/97", "is not a date"],
  ["submit > 1997-02-30", "is not a date"],
  ["submit > 1997-13", "is not a date"],
  ["submit > 1 Mar 1997", "Write a date as 1997-03-01"],
  ["runtime > 01.03.1997", "only with a time"],
])("%s is refused with what to type", (expression, words) => {
  expect(() => matching(expression, jobs)).toThrow(words);
});

test("times that the product writes read back, on a log with dates and on one without", async () => {
  const undated = (await workspaceOf([{ submit: 1999 }, { submit: 2000 }])).jobs;
  expect([...matching("submit >= 2000", undated)]).toEqual([0, 1]);
  expect(() => matching("submit >= 1997-03-01", undated)).toThrow("no start date");
  // The log begins in an hour that the clocks repeat, so its first seconds have no date of their own.
  const header = "; UnixStartTime: 877827600\n; TimeZoneString: Europe/Stockholm\n";
  const repeated = (await workspaceOf([{ submit: 1999 }, { submit: 2000 }], header)).jobs;
  const written = `submit >= ${writeLiteral(2000, "time", repeated.clock)}`;
  expect([written, ...matching(written, repeated)]).toEqual(["submit >= 2000s", 0, 1]);
});

test("text is a number only where all of its column is", async () => {
  const named = new Jobs(
    (await read("id,submit,runtime,user\n1,0,5,ann\n2,9,5,27\n3,20,5,\n")).jobs,
  );
  for (const expression of ["user * 2 > 1", "-user < 0", "log(user) > 0", "user < 30"])
    expect(() => matching(expression, named)).toThrow(
      'user is a text column, with values such as "ann"',
    );
  expect([...matching("user == 27", named)]).toEqual([0, 1, 0]);
  expect([...matching("27 != user", named)]).toEqual([1, 0, 0]);
  expect([...matching("number(user) + 1 == 28", named)]).toEqual([0, 1, 0]);
  expect(idsWhere("user % 10 == 1")).toEqual([2]);
});

test("a log with no start date refuses dates", async () => {
  const undated = await workspaceOf([{}]);
  expect(() => matching('submit > "1997-01-01"', undated.jobs)).toThrow("no start date");
});

test("renaming leaves quoted text, units, calls and qualified names alone", () => {
  const renamed = renameFields('min(h, 2h) > a.h && user == "h \\" h"', (name) =>
    name === "h" ? "run.h" : name,
  );
  expect(renamed).toBe('min(run.h, 2h) > a.h && user == "h \\" h"');
});

test("picks are added and removed whole, whatever their text holds", () => {
  const [a, b] = ['name == "x || y"', "id == 2"];
  expect(togglePick(togglePick(a, b, true), a, true)).toBe(b);
  expect(togglePick(a, a, false)).toBe("");
});

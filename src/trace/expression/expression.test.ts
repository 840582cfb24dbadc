import { expect, test } from "vitest";
import { cells, STOCKHOLM, workspaceOf } from "../../testing/traces";
import { togglePick } from "./compose";
import { matching } from "./evaluate";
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
  ["wait >", "Expected expression after >"],
  ["user = 3", "Write =="],
  ["wait > 1 and runtime > 1", "Write &&"],
  ["status == “failed”", "straight quotes"],
  ["runtime > 10m", "units of a duration"],
  ["runtime > 1,5", "decimal point"],
  ["Runtime > 1", "Did you mean runtime?"],
  ["status == failed", "Text goes in quotes"],
  ['status == "complete"', "A status is one of"],
  ["status == 1", "A status is one of"],
  ['submit > "01/02/1997"', "is not a date"],
  ["1 < wait < 5", "Write a range as"],
  ["wait + 1", "Expected a condition"],
  ["wait & 1", "no operator &"],
  ["constructor > 1", "no field called constructor"],
  ["toString(wait) > 1", "no function toString"],
  ['user["length"] > 1', "expected a name"],
  [`${"(".repeat(4900)}wait${")".repeat(4900)}`, "Cannot read|Expected a condition"],
])("error %# names its cause", (expression, words) => {
  expect(() => matching(expression, jobs)).toThrow(new RegExp(words.replace("?", "\\?")));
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

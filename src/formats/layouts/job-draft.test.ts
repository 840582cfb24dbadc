import { expect, test } from "vitest";
import { cells } from "../../testing/traces";
import { LIMITS } from "../limits";
import { Report } from "../report";
import { RawTable } from "../table/raw-table";
import { JobDraft } from "./job-draft";

test("a format can name headings that have spaces, and its own status words", () => {
  const table = new RawTable({ settings: {}, limits: LIMITS, report: new Report() });
  table.addRecord({ Eingang: "2024-01-01 10:00", "Lauf Zeit": "5", Ende: "Gut" }, 1);
  table.addRecord({ Eingang: "2024-01-01 11:00", "Lauf Zeit": "7", Ende: "kaputt" }, 2);
  const { columns } = new JobDraft(table, {
    format: "Test",
    columns: { submit: "Eingang", runtime: "Lauf Zeit", status: "Ende" },
    units: { duration: "min" },
    statusWords: { gut: "completed", kaputt: "failed" },
  }).finish();
  expect(cells({ columns, count: 2 }, "runtime")).toEqual([300, 420]);
  expect(cells({ columns, count: 2 }, "status")).toEqual(["completed", "failed"]);
});

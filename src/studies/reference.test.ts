import { describe, expect, test } from "vitest";
import { STUDIES } from "../project/catalogue";
import { asInput } from "../project/recipes";
import { Workspace } from "../project/workspace";
import { DATA, expected, filesIn, open, traceIn } from "../testing/reference";
import { run } from "../testing/traces";
import { expectWithin } from "../testing/within";

const merged = async (folder) => new Workspace(await traceIn(filesIn(folder), { merge: true }));
const tableOf = ({ result }, id) => result.tables.find((table) => table.id === id).rows;
const standingOf = (made, name) =>
  tableOf(made, "inputs").find(({ input }) => input === name).standing;
const policyIn = (made, name) => tableOf(made, "policies").find(({ policy }) => policy === name);

describe.skipIf(!DATA)("studies of real data", () => {
  test("on CTC, each has values, and its policies differ", async () => {
    const workspace = await open("swf/CTC-SP2-1996-3.1-cln.swf.gz");
    for (const { id, parameters } of STUDIES) {
      const made = await run(workspace, id, "repeats" in parameters.shape ? { repeats: 1 } : {});
      const rows = tableOf(made, "policies").map(({ policy, role, ...metrics }) =>
        JSON.stringify(metrics),
      );
      const unknown = Object.entries(made.result.values).filter(([, value]) => Number.isNaN(value));
      // CTC does not record memory.
      expect(
        unknown.map(([name]) => name),
        id,
      ).toEqual(id === "multi-resource" ? ["memoryUtilisation", "memoryWaste"] : []);
      expect(new Set(rows).size, id).toBeGreaterThan(2);
    }
  });

  test.each([
    ["google/task_events", "measured", "synthetic"],
    ["parquet/opendc-surf-week", "assumed", "measured"],
    ["alibaba/batch_task-selected-head.csv", "measured", "synthetic"],
  ])("stages leave less idle than fixed allocations on %s", async (path, memory, use) => {
    const workspace = await (path.endsWith(".csv") ? open(path) : merged(path));
    const made = await run(workspace, "multi-resource", { repeats: 1 });
    expect(["Memory", "CPU use"].map((name) => standingOf(made, name))).toEqual([memory, use]);
    expect(made.result.values.cpuWaste).toBeLessThan(policyIn(made, "DRF").cpuWaste);
  });

  test.each(["series/bitbrains", "series/planetlab"])(
    "consolidating %s lies between packing and spreading",
    async (folder) => {
      const made = await run(await merged(folder), "consolidation", { repeats: 2 });
      expect(made.result.values.energy).toBeLessThan(policyIn(made, "Spread evenly").energy);
      expect(made.result.values.violations).toBeLessThan(
        policyIn(made, "Blind best fit").violations,
      );
    },
  );

  test.each(expected("etc-matrices.csv"))(
    "$file has the published heuristics and bound",
    async ({ file, bestKnown, ...wanted }) => {
      const { values } = (await run(await open(file), "makespan")).result;
      for (const [name, value] of Object.entries(wanted))
        expectWithin(values[name], value, 1e-4, name);
      expectWithin(values.makespan, values.lowerBound, 0.02, "makespan");
    },
  );

  test("the real grids are matched to a log of another decade, and the cleanest is where to build", async () => {
    const inputs = [asInput(await merged("carbon"), "intensity")];
    const made = await run(
      await open("swf/KTH-SP2-1996-2.1-cln.swf.gz"),
      "carbon",
      { repeats: 1 },
      inputs,
    );
    expect(tableOf(made, "inputs")[2].detail).toMatch(
      /each of fr_ci, gb_ci and ger_ci is moved by whole weeks.*; NL\S+ is moved by whole weeks/,
    );
    expect(tableOf(made, "sites")[1].sites).toBe("fr_ci");
  });
});

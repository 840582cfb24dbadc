import { describe, expect, test } from "vitest";
import { DATA, expected, open } from "../../testing/reference";
import { rule, run } from "../../testing/traces";

const [KTH, CTC] = ["KTH-SP2-1996-2.1-cln", "CTC-SP2-1996-3.1-cln"];

describe.skipIf(!DATA).each([KTH, CTC])("%s", (log) => {
  const file = `swf/${log}.swf.gz`;

  test.each([1, 2])("bursts with seed %i", async (seed) => {
    const workspace = await open(file);
    workspace.setRules([rule('status == "completed"')]);
    const { values, tables } = (await run(workspace, "bursts", { scale: "none", seed })).result;
    const wanted = expected("bursts.csv").filter((row) => row.file === file);
    expect(values).toMatchObject({ windows: wanted[0].windows, largest: wanted[0].largest });
    for (const { k, wss } of wanted)
      expect(tables[0].rows[k - 1].wss / wss, `k = ${k}`).toBeLessThanOrEqual(1.04);
  });
});

import { range } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { seriesOf } from "../../testing/series";
import { run } from "../../testing/traces";

test("each series is judged by its own past, and its anomalies are ringed while it is shown", async () => {
  const rows = range(800);
  const workspace = await seriesOf({
    timestamp: rows.map((i) => 300 * (i % 400)),
    host: rows.map((i) => (i < 400 ? "large" : "small")),
    load: rows.map((i) => (i === 750 ? 50 : (i < 400 ? 100 : 1) * (i % 2))),
  });
  const { values, tables } = (await run(workspace, "series")).result;
  expect(values.anomalies).toBe(1);
  expect(tables.find(({ id }) => id === "anomalies").rows).toMatchObject([
    { series: "small", from: 300 * 350, value: 50, low: 0, high: 1 },
  ]);

  async function ringsOf(expression) {
    const clauses = [{ source: "filter", expression }];
    const { figures } = await presentView(workspace, "series", {}, clauses, { sizes: {} });
    return figures[0].layers.find(({ ringed }) => ringed)?.marks;
  }
  expect(await ringsOf("true")).toMatchObject([{ x: 300 * 350, y: 50 }]);
  expect(await ringsOf('series == "large"')).toBeUndefined();
});

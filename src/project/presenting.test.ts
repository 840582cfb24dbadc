import fc from "fast-check";
import { expect, test } from "vitest";
import { brushedAxes, writeBrush } from "../figures/brush";
import { inFull } from "../testing/effort";
import { anyJobs, SEEDED, STOCKHOLM, workspaceOf } from "../testing/traces";
import { presentDeferredParts, presentQuickParts, presentView } from "./presenting";
import { sampleTrace } from "./sample";
import { Workspace } from "./workspace";

const VIEWPORT = { sizes: {} };
const LIVE = [
  "summary",
  "distributions",
  "timeline",
  "cycles",
  "relations",
  "chart",
  "groups",
  "compare",
  "report",
];

/** A brush between two shares of each axis. */
function brushOn(figure, shares) {
  const extent = brushedAxes(figure).map(([name, { stops }]) => {
    const [first, last] = shares
      .map((share) => Math.floor(share * (stops.length - 1)))
      .sort((a, b) => a - b);
    return [name, [first, last + 1]];
  });
  return { source: figure.source, expression: writeBrush(figure, Object.fromEntries(extent)) };
}

const rounded = (shown) =>
  JSON.stringify(shown, (key, value) => {
    if (key === "named") return undefined;
    if (ArrayBuffer.isView(value)) return value.join();
    return typeof value === "number" ? value.toPrecision(10) : value;
  });

test.each(LIVE)(
  "in %s, brushes that move give what their clauses give where none is expected",
  async (id) => {
    const share = fc.nat(99).map((percent) => percent / 100);
    const drags = fc.array(fc.tuple(fc.nat(30), fc.tuple(share, share)), {
      minLength: 2,
      maxLength: 3,
    });
    const viewport = { sizes: new Proxy({}, { get: () => ({ width: 100, height: 70 }) }) };
    await fc.assert(
      fc.asyncProperty(anyJobs, drags, fc.boolean(), async (rows, moves, hasRule) => {
        const known = [7, 9000].map((submit) => ({
          submit,
          wait: 1,
          runtime: submit,
          processors: 2,
          user: 1,
        }));
        const [brushed, plain] = await Promise.all(
          [0, 1].map(() => workspaceOf([...known, ...rows], STOCKHOLM)),
        );
        for (const each of [brushed, plain])
          each.setRules([{ name: "", expression: "!(wait > 60)", enabled: hasRule }]);
        const { figures } = await presentQuickParts([brushed, id, {}, [], viewport]);
        const brushable = figures.filter(({ brush, missing }) => brush && !missing);
        const bySource = new Map();
        for (const [chart, shares] of moves) {
          const clause = brushOn(brushable[chart % brushable.length], shares);
          const isNew = bySource.get(clause.source)?.expression !== clause.expression;
          const clauses = [...bySource.set(clause.source, clause).values()];
          if (isNew) expect(brushed.select(clauses).selection.rows().isSliced).toBe(true);
          const show = async (workspace) =>
            rounded(await presentView(workspace, id, {}, clauses, viewport));
          expect(await show(brushed)).toBe(await show(plain));
        }
      }),
      { ...SEEDED, numRuns: inFull(id === "summary" ? 40 : 12, 6) },
    );
  },
);

test("on a large log, the quick and the deferred parts together are the whole page", async () => {
  const workspace = new Workspace(sampleTrace(100_001));
  const request = [
    workspace,
    "distributions",
    {},
    [{ source: "filter", expression: "processors > 8" }],
    VIEWPORT,
  ];
  const [quick, later] = [await presentQuickParts(request), await presentDeferredParts(request)];
  const whole = await presentView(...request);
  expect(quick.deferred).toEqual({ figures: ["fits"], tables: ["quantiles", "fits"], others: [] });
  expect(quick.tables).toEqual([]);
  expect(rounded([[...quick.figures, ...later.figures], later.tables])).toBe(
    rounded([whole.figures, whole.tables]),
  );
});

test("a chart follows a computed column that is given another formula", async () => {
  const workspace = await workspaceOf([
    { submit: 0, runtime: 10 },
    { submit: 5, runtime: 30 },
  ]);
  async function medianOf(expression) {
    workspace.setComputed([{ name: "mine", expression }]);
    const { figures } = await presentView(
      workspace,
      "chart",
      { kind: "box", x: "mine" },
      [{ source: "filter", expression: "mine < 50" }],
      VIEWPORT,
    );
    return figures[0].layers.map(({ marks }) => marks[0].quantiles[2]);
  }
  expect([await medianOf("runtime"), await medianOf("2 * runtime")]).toEqual([
    [20, 20],
    [40, 20],
  ]);
});

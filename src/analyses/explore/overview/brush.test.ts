import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { brushedAxes, readBrush, writeBrush } from "../../../figures/brush";
import { describeExpression } from "../../../figures/describe";
import { presentView } from "../../../project/presenting";
import { anyJobs, SEEDED, STOCKHOLM, workspaceOf } from "../../../testing/traces";

const VIEWPORT = { sizes: {} };
const local = new Intl.DateTimeFormat("en-GB", {
  timeZone: "Europe/Stockholm",
  weekday: "short",
  hour: "numeric",
});

/** The jobs as plain objects in submission order, made without the product. */
function plain(rows) {
  return rows
    .toSorted((a, b) => a.submit - b.submit)
    .map((row) => {
      const [day, hour] = local.format((852_073_200 + row.submit) * 1000).split(/\W+/);
      const known = Object.entries(row).filter(([, value]) => value >= 0);
      return {
        ...Object.fromEntries(known),
        hour: Number(hour),
        weekday: "MonTueWedThuFriSatSun".indexOf(day) / 3 + 1,
      };
    });
}

function extentFrom(figure, shares) {
  const spans = brushedAxes(figure).map(([name, { stops }], i) => {
    const bins = shares.slice(2 * i, 2 * i + 2).map((share) => share % (stops.length - 1));
    return [name, [Math.min(...bins), Math.max(...bins) + 1]];
  });
  return Object.fromEntries(spans);
}

const inside = (figure, extent) => (job) =>
  brushedAxes(figure).every(([name, { field, stops, values = stops }]) => {
    const [first, last] = extent[name];
    return job[field] >= values[first] && job[field] < values[last];
  });

test("brushes select what a plain filter would, and each chart ignores its own", async () => {
  const gestures = fc.uniqueArray(
    fc.tuple(fc.nat(5), fc.array(fc.nat(999), { minLength: 4, maxLength: 4 })),
    {
      minLength: 1,
      maxLength: 2,
      selector: ([chart]) => chart,
    },
  );
  await fc.assert(
    fc.asyncProperty(anyJobs, gestures, async (rows, drags) => {
      const workspace = await workspaceOf(rows, STOCKHOLM);
      const { figures } = await presentView(workspace, "summary", {}, [], VIEWPORT);
      workspace.expectBrushes(figures);
      const brushes = drags.map(([chart, shares]) => {
        const [figure, extent] = [figures[chart], extentFrom(figures[chart], shares)];
        const expression = writeBrush(figure, extent);
        expect(readBrush(figure, expression)).toEqual(extent);
        return { source: figure.source, expression, holds: inside(figure, extent) };
      });
      const passing = (some) => plain(rows).filter((job) => some.every(({ holds }) => holds(job)));

      const { selection, errors } = workspace.select(brushes);
      expect(errors).toEqual({});
      expect(rows.map((_, row) => +selection.rows().has(row))).toEqual(
        plain(rows).map((job) => +brushes.every(({ holds }) => holds(job))),
      );

      const narrowed = (await presentView(workspace, "summary", {}, brushes, VIEWPORT)).figures;
      const total = (layer) => sum(layer.marks, ({ value }) => value);
      expect(total(narrowed[1].layers.at(-1))).toBe(
        passing(brushes).filter((job) => "runtime" in job).length,
      );
      expect(total(narrowed[4].layers[0])).toBe(
        passing(brushes.filter(({ source }) => source !== "week")).length,
      );
    }),
    SEEDED,
  );
});

test("a click on any bar or cell selects exactly the jobs that it counts", async () => {
  await fc.assert(
    fc.asyncProperty(anyJobs, async (rows) => {
      const workspace = await workspaceOf(rows, STOCKHOLM);
      const { figures } = await presentView(workspace, "summary", {}, [], VIEWPORT);
      for (const { select, value } of figures
        .slice(0, 5)
        .flatMap(({ layers }) => layers[0].marks.filter((mark) => mark.value))) {
        expect(
          workspace.select([{ source: "", expression: select }]).selection.count(0),
          select,
        ).toBe(value);
      }
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test.each([
  ["runtime >= 1min", "run time ≥ 1 min"],
  [
    'submit >= "1997-01-01" && submit < "1997-05-01 12:00"',
    "submitted 1 Jan 1997 – 1 May 1997 12:00",
  ],
  ["processors >= 5 && processors < 9", "processors 5–8"],
  ['user == "3" || user == "7"', "user 3 or user 7"],
  ["weekday >= 1 && weekday < 6 && hour == 9", "weekday Mon–Fri, hour 9"],
  ["wait > 2 * runtime", "wait > 2 * runtime"],
])("%s reads as %s", async (expression, words) => {
  const { fields, clock } = (await workspaceOf([{ runtime: 1, processors: 1, user: 3 }], STOCKHOLM))
    .state;
  expect(describeExpression(expression, fields, clock)).toBe(words);
});

test("a brush on values below zero is read back as it was written", () => {
  const figure = {
    clock: { origin: null, zone: "UTC" },
    brush: { x: { field: "error", unit: "share", stops: [-1, -0.5, -0.1, 0, 1] } },
  };
  expect(readBrush(figure, writeBrush(figure, { x: [1, 2] }))).toEqual({ x: [1, 2] });
});

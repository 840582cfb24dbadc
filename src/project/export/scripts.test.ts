import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFull } from "../../testing/effort";
import { sampleFor } from "../../testing/gallery";
import { pinned, written } from "../../testing/pins";
import { scriptRunner } from "../../testing/python";
import { briefly, TABLES_ONLY } from "../../testing/small-runs";
import { run } from "../../testing/traces";
import { CATALOGUE } from "../catalogue";
import { allPages, drawnFigures } from "../presenting";
import { sampleTrace } from "../sample";
import { Workspace } from "../workspace";

const runScript = scriptRunner();

test("a line across classes names them in its data", async () => {
  const workspace = new Workspace(sampleTrace(500));
  await run(workspace, "simulate");
  const pin = pinned(workspace, "simulate", "gains-by-size");
  const { folder } = await written(workspace, pin, ["data"]);
  expect(readFileSync(join(folder, "figure.csv"), "utf8")).toMatch(/^easy,1,1\r?\neasy,2,1\r?$/m);
});

const WITH_FIGURES = CATALOGUE.filter(({ id }) => !TABLES_ONLY.includes(id));

// Each script runs up to the point of painting, which the tests of the gallery cover.
test.skipIf(!runScript).each(WITH_FIGURES)(
  "every figure of $id has data and a script that plots it",
  async (analysis) => {
    const { id, takes } = analysis;
    const workspace = await sampleFor(takes, 1000);
    const pages = await allPages(workspace, await run(workspace, id, briefly(analysis)));
    const figures = [...drawnFigures(pages).keys()];
    expect(figures).not.toEqual([]);
    for (const figure of figures.slice(0, inFull(Infinity, 2))) {
      const { folder } = await written(workspace, pinned(workspace, id, figure), [
        "data",
        "script",
      ]);
      expect(await runScript(folder, "axes.has_data()"), figure).toBe(true);
    }
  },
);

const LEGEND_FITS =
  "figure.draw_without_rendering() or all(figure.bbox.contains(*corner) for corner in legend.get_window_extent().corners())";

test.skipIf(!runScript)("a script's legend of long names fits a column", async () => {
  const workspace = new Workspace(sampleTrace(500));
  await run(workspace, "batch");
  const renamed = [
    ["Earliest", "In the order in which their users happened to submit them that day"],
  ];
  for (const series of [[], renamed])
    for (const legend of ["top", "bottom", "right"]) {
      const pin = pinned(workspace, "batch", "completion", {
        style: { legend },
        edits: { series },
      });
      const { folder } = await written(workspace, pin, ["data", "script"]);
      expect(await runScript(folder, LEGEND_FITS), legend).toBe(true);
    }
});

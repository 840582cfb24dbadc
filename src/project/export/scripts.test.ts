import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleFor } from "../../testing/gallery";
import { pinned, pythonWithMatplotlib, tool, written } from "../../testing/pins";
import { run } from "../../testing/traces";
import { CATALOGUE } from "../catalogue";
import { allPages, drawnFigures } from "../presenting";
import { sampleTrace } from "../sample";
import { Workspace } from "../workspace";

const python = pythonWithMatplotlib();

/** Runs each script up to the point of painting, which the tests of the gallery cover. */
const RUN_ALL = `
import runpy, sys, matplotlib.pyplot as plt
plt.Figure.savefig = lambda *args, **more: None
for script in sys.argv[1:]:
    print(runpy.run_path(script)["axes"].has_data())
    plt.close("all")
`;

test("a line across classes names them in its data", async () => {
  const workspace = new Workspace(sampleTrace(500));
  await run(workspace, "simulate");
  const pin = pinned(workspace, "simulate", "gains-by-size");
  const { folder } = await written(workspace, pin, ["data"]);
  expect(readFileSync(join(folder, "figure.csv"), "utf8")).toMatch(/^easy,1,1\r?\neasy,2,1\r?$/m);
});

test.skipIf(!python).each(CATALOGUE)(
  "every figure of $id has data and a script that plots it",
  async ({ id, takes }) => {
    const workspace = await sampleFor(takes);
    const pages = await allPages(workspace, await run(workspace, id));
    const scripts = [];
    for (const figure of drawnFigures(pages).keys()) {
      const pin = pinned(workspace, id, figure);
      const { folder } = await written(workspace, pin, ["data", "script"]);
      scripts.push(join(folder, "figure-redraw.py"));
    }
    expect(tool(".", python, "-c", RUN_ALL, ...scripts)).toBe("True\n".repeat(scripts.length));
  },
);

/** Prints whether the whole of each script's legend is on the page. */
const LEGENDS_FIT = `
import runpy, sys
for script in sys.argv[1:]:
    made = runpy.run_path(script)
    made["figure"].draw_without_rendering()
    print(all(made["figure"].bbox.contains(*corner) for corner in made["legend"].get_window_extent().corners()))
`;

test.skipIf(!python)("a script's legend of long names fits a column", async () => {
  const workspace = new Workspace(sampleTrace(500));
  await run(workspace, "batch");
  const renamed = [
    ["Earliest", "In the order in which their users happened to submit them that day"],
  ];
  const scripts = [];
  for (const series of [[], renamed])
    for (const legend of ["top", "bottom", "right"]) {
      const pin = pinned(workspace, "batch", "completion", {
        style: { legend },
        edits: { series },
      });
      const { folder } = await written(workspace, pin, ["data", "script"]);
      scripts.push(join(folder, "figure-redraw.py"));
    }
  expect(tool(".", python, "-c", LEGENDS_FIT, ...scripts)).toBe("True\n".repeat(scripts.length));
});

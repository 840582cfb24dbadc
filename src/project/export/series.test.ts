import { readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { CATEGORY_COLOURS } from "../../figures/figure";
import { PRESETS } from "../../figures/style";
import { hatching, hatchOf } from "../../render/patterns";
import { PAPER } from "../../render/theme";
import {
  layoutOf,
  pinned,
  pythonWithMatplotlib,
  together,
  tool,
  written,
} from "../../testing/pins";
import { removeRun, run } from "../../testing/traces";
import { computeHere } from "../execution";
import { presentView } from "../presenting";
import { restore } from "../recipes";
import { sampleTrace } from "../sample";
import { Workspace } from "../workspace";
import { figureTexts } from "./figure-texts";

const MINE = { name: "mine", load: 1.1 };
const workspace = new Workspace(sampleTrace(1500));
await run(workspace, "simulate", MINE);
const pinnedAlone = pinned(workspace, "simulate", "queue");
await removeRun(workspace, "mine");
for (const given of [{ policy: "fcfs", load: 3 }, {}, MINE])
  await run(workspace, "simulate", given);
for (const given of [{ predictor: "requested" }, { predictor: "last-two", seed: 7 }])
  await run(workspace, "forecast", given);
await run(workspace, "makespan", { repeats: 2 });
const study = await presentView(workspace, "makespan", {}, [], { sizes: {} });

const layout = (analysis, figure, more) =>
  layoutOf(workspace, pinned(workspace, analysis, figure, more));
const drawn = async (...what) => (await layout(...what)).panels[0].figure;
const texts = async (...what) => figureTexts(await layout(...what), "figure");
const coloursIn = ({ panels }) =>
  panels.map(({ figure }) =>
    Object.fromEntries(figure.layers.map((each) => [each.name, each.colour])),
  );
const printed = ({ drawing }) =>
  drawing.groups.flatMap(({ shapes }) => shapes.flatMap(({ text }) => text ?? []));

test("in greyscale, every colour has a hatching of its own", () => {
  const colours = [...range(CATEGORY_COLOURS), "alert", "unbrushed"];
  const lines = colours.map((colour) => hatching([0, 20], [0, 20], hatchOf(colour), 4));
  expect(new Set(lines).size).toBe(colours.length);
});

test("narrow panels each have a time tick", async () => {
  const pins = [3e3, 2e4, 1e5, 3e5, 6e5].map((length) =>
    pinned(workspace, "simulate", "queue", { zoom: [1e5, 1e5 + length], edits: { title: "" } }),
  );
  const { drawing, panels } = await layoutOf(workspace, together(pins, { columns: 5 }));
  const words = drawing.groups.flatMap(({ shapes }) =>
    shapes.filter(({ text }) => /\d/.test(text)),
  );
  for (const { plot } of panels) {
    const isUnder = ({ x, y }) =>
      y > plot.top + plot.height && x >= plot.left && x <= plot.left + plot.width;
    expect(words.some(isUnder)).toBe(true);
  }
});

describe("colours", () => {
  const withAlone = (edits) =>
    layoutOf(workspace, together([pinnedAlone, pinned(workspace, "simulate", "queue", { edits })]));

  test("a run that was pinned in two colours gets one, which no other has", async () => {
    const both = await withAlone({});
    const [first, second] = coloursIn(both);
    expect(both.panels[1].original.layers.at(-1).colour).not.toBe(first.mine);
    expect(second.mine).toBe(first.mine);
    expect(new Set(Object.values(second)).size).toBe(4);
    expect(printed(both).filter((text) => text === "mine")).toHaveLength(1);
  });

  test("a chosen colour holds in every panel, and its former owner gives way", async () => {
    const [first, second] = coloursIn(await withAlone({ colours: [["mine", "orange"]] }));
    expect([first.mine, second.mine]).toEqual([0, 0]);
    expect(new Set(Object.values(second)).size).toBe(4);
  });

  test("the picture and the script both use it", async () => {
    const pin = pinned(workspace, "summary", "wait", { edits: { colours: [["Jobs", "wine"]] } });
    const { folder } = await written(workspace, pin, ["svg", "data", "script"]);
    for (const name of ["figure.svg", "figure-redraw.py"])
      expect(readFileSync(join(folder, name), "utf8")).toContain(PAPER.categories[8]);
  });

  test("a study's bars have the colours of its table", () => {
    const { rows, colours } = study.tables.find(({ id }) => id === "policies");
    const bars = study.figures[0].layers.filter(({ kind }) => kind === "bars");
    expect(bars.map(({ name, colour }) => [name, colour])).toEqual(
      rows.map(({ policy }, i) => [policy, colours[i]]),
    );
  });
});

describe("the caption and methods", () => {
  test("leave out a hidden run", async () => {
    const { caption, methods } = await texts("simulate", "queue", { edits: { hidden: ["fcfs"] } });
    expect(caption).toContain("The run mine has load = 1.1");
    expect(methods).toContain("under EASY backfilling and EASY backfilling (mine), using");
    expect(caption + methods).not.toMatch(/fcfs/i);
  });

  test.each([
    ["simulate", "gantt-mine", ["EASY backfilling (mine)"]],
    ["simulate", "deadlines-gantt-easy", ["EASY backfilling"]],
    ["simulate", "gantt-recorded", []],
    ["simulate", "fcfs.simulatedWait", ["FCFS"]],
    ["forecast", "requested.forecast", ["requested"]],
    ["forecast", "coverage", ["requested", "last-two"]],
    ["forecast", "percentiles", ["requested", "last-two"]],
    ["forecast", "residual-autocorrelation", ["requested", "last-two"]],
  ])("of %s's %s speak of %j", async (analysis, figure, labels) => {
    const { methods } = await texts(analysis, figure);
    const named = /(?:under|the predictors?) (.*?), (?:using|capped)/.exec(methods)?.[1];
    expect(named?.replace(/ \(the .*?\)/g, "").split(" and ") ?? []).toEqual(labels);
  });

  test("keep a hidden run that the others are measured against", async () => {
    const { methods } = await texts("simulate", "gains-by-size", { edits: { hidden: ["easy"] } });
    expect(methods).toContain("under FCFS, EASY backfilling and EASY backfilling (mine), using");
  });

  test("read no value from a hidden curve", async () => {
    const more = {
      parameters: { form: "tail" },
      selection: [{ source: "f", expression: "processors > 4" }],
    };
    expect((await texts("distributions", "wait", more)).caption).toContain("selected jobs, ");
    const { caption } = await texts("distributions", "wait", {
      ...more,
      edits: { hidden: ["Selected"] },
    });
    expect(caption).not.toContain("selected jobs, ");
  });
});

describe("without a series", () => {
  test("the axis fits the rest, unless its end is typed", async () => {
    const hidden = ["fcfs"];
    const { y, layers } = await drawn("simulate", "queue", { edits: { hidden } });
    const top = Math.max(...layers.flatMap(({ marks }) => marks.map((mark) => mark.y)));
    expect(y.to).toBeLessThan((await drawn("simulate", "queue")).y.to);
    expect(y.to).toBeGreaterThanOrEqual(top);
    expect(y.to).toBeLessThanOrEqual(2 * top);
    expect((await drawn("simulate", "queue", { edits: { hidden, yTo: "999" } })).y.to).toBe(999);
  });

  test.each(["runtime", "runtime-by-submission"])("so does a log axis, in %s", async (id) => {
    const selection = [{ source: "f", expression: "runtime >= 1min && runtime < 1h" }];
    const figure = await drawn("summary", id, { selection, edits: { hidden: ["All jobs"] } });
    const { from, to } = id === "runtime" ? figure.x : figure.y;
    expect([from >= 20, from <= 60, to >= 3500, to <= 10_000]).toEqual([true, true, true, true]);
  });

  const withoutBaselines = { edits: { hidden: ["Baseline"] }, style: { greyscale: true } };

  test("a study's row goes with its bar, also where its group is hidden", async () => {
    const { y, layers } = await drawn("makespan", study.figures[0].id, withoutBaselines);
    expect(y.bands).toEqual(["Rounded, polished", "Rounded only"]);
    expect(layers.findLast(({ kind }) => kind === "whiskers").marks.map(({ row }) => row)).toEqual([
      0, 1,
    ]);
    expect(layers.filter(({ after }) => after).map(({ marks }) => marks[0].y)).toEqual([0.5, 1.5]);
  });

  const python = pythonWithMatplotlib();
  test.skipIf(!python)(
    "and the script draws that",
    async () => {
      const pin = pinned(workspace, "makespan", study.figures[0].id, withoutBaselines);
      const { folder } = await written(workspace, pin, ["data", "script"]);
      const code =
        "import runpy; bars = runpy.run_path('figure-redraw.py')['axes'].patches; print(len({bar.get_hatch() for bar in bars}), len(bars))";
      expect(tool(folder, python, "-c", code)).toContain("2 2");
    },
    60_000,
  );
});

describe('a run named "recorded"', () => {
  const namesIn = async (own, analysis) =>
    (await presentView(own, analysis, {}, [], { sizes: {} })).figures[0].layers.map(
      ({ name }) => name,
    );

  test.each([
    ["recorded", "recordedRun"],
    ["RECORDED-", "RECORDEDRun"],
  ])("as %s is called %s", async (name, label) => {
    const own = new Workspace(sampleTrace(200));
    await run(own, "simulate", { name });
    expect(await namesIn(own, "simulate")).toEqual(["recorded", label]);
  });

  test("is renamed in an experiment too", async () => {
    const own = new Workspace(sampleTrace(200));
    await run(own, "sweep", { policies: "easy, name=Recorded; fcfs", values: "1, 2" });
    expect(await namesIn(own, "sweep")).toEqual(["Recorded run", "fcfs"]);
  });

  test("in a saved project opens, and has scores of its own", async () => {
    const own = new Workspace(sampleTrace(400));
    const parameters = { name: "recorded", policy: "fcfs", load: 3 };
    const saved = {
      label: "recorded",
      analysis: "simulate",
      parameters,
      colour: 0,
      rules: [],
      needs: [],
    };
    await restore(own, { rules: [], runs: [saved] }, computeHere);
    const [log, replay] = (await presentView(own, "simulate", {}, [], { sizes: {} })).tables[0]
      .rows;
    expect([log.schedule, replay.schedule]).toEqual(["recorded", "recorded run"]);
    expect(replay.meanWait).toBeGreaterThan(log.meanWait);
  });
});

test("a very long name is cut short in legends, axes, titles and the caption", async () => {
  const trace = sampleTrace(300);
  const long = "many words ".repeat(28);
  trace.info.name = long;
  trace.jobs.columns.user.texts[0] = long;
  trace.jobs.columns.runtime = { ...trace.jobs.columns.runtime, label: long };
  const own = new Workspace(trace);
  for (const kind of ["cumulative", "box"]) {
    const parameters = { kind, split: "user" };
    const made = await layoutOf(
      own,
      pinned(own, "chart", "chart", { parameters, style: PRESETS["IEEE page"] }),
    );
    expect(printed(made).join(" ")).toContain("…");
    expect(printed(made).join(" ")).not.toContain(long.slice(0, 100));
    expect(figureTexts(made, "figure").caption).toMatch(/From the synthetic trace [a-z ]{59}…\./);
  }
});

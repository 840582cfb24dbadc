import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { maxIndex } from "d3-array";
import { describe, expect, test } from "vitest";
import { LEGEND_PLACES, PRESETS } from "../../figures/style";
import { drawingSvg } from "../../render/print/svg";
import { inFull } from "../../testing/effort";
import { gallery, studied } from "../../testing/gallery";
import { layoutOf, pinned, together, written } from "../../testing/pins";
import { removeRun, rule, run, STOCKHOLM, workspaceOf } from "../../testing/traces";
import { formatValue } from "../../trace/format";
import { sampleTrace } from "../sample";
import { Workspace } from "../workspace";
import { figureTexts } from "./figure-texts";

const workspace = await studied();
const shapesOf = ({ drawing }) => drawing.groups.flatMap(({ shapes }) => shapes);
const textsOf = (layout) => shapesOf(layout).flatMap(({ text }) => text ?? []);
const summary = (figure, more) => pinned(workspace, "summary", figure, more);

/** The texts that leave the page or touch another, measured with the font that is embedded. */
function misplaced(layout) {
  const { drawing, typeface } = layout;
  const type = typeface.typeAt(drawing.textSize);
  const boxes = shapesOf(layout)
    .filter(({ kind }) => kind === "text")
    .map(({ text, x, y, align, rotated }) => {
      const start = -type.width(text) * { left: 0, center: 0.5, right: 1 }[align];
      const [along, across] = [
        [start, start + type.width(text)],
        [-0.47 * type.size, 0.47 * type.size],
      ];
      return {
        text,
        xs: (rotated ? across : along).map((d) => x + d),
        ys: (rotated ? along : across).map((d) => y + d),
      };
    });
  const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
  const isOff = ({ xs, ys }) =>
    xs[0] < 0 || ys[0] < 0 || xs[1] > drawing.width || ys[1] > drawing.height;
  return boxes
    .filter(
      (a) => isOff(a) || boxes.some((b) => a !== b && overlap(a.xs, b.xs) && overlap(a.ys, b.ys)),
    )
    .map(({ text }) => text);
}

describe("no label is clipped or collides", () => {
  const styles = [
    ["ACM column", { font: "serif", greyscale: true }],
    ["IEEE column", { legend: "right" }],
    ["LNCS", { legend: "bottom" }],
    ["Slide", {}],
  ];

  test.each(styles.slice(0, inFull(Infinity, 1)))(
    "in any kind of figure, as %s with %j",
    async (preset, style) => {
      for (const pin of gallery(workspace, { ...PRESETS[preset], ...style })) {
        const layout = await layoutOf(workspace, pin);
        expect([pin.name, ...misplaced(layout), ...layout.warnings]).toEqual([pin.name]);
      }
    },
  );

  test.each(LEGEND_PLACES)("in panels with long texts, and the legend at %s", async (legend) => {
    const long =
      "A title that goes on for so long that it must be broken over several lines of its own";
    const pins = gallery(workspace).filter((_, i) => [0, 1, 5, 9, 14].includes(i));
    pins[1].panels[0].edits = {
      title: long,
      xLabel: long,
      yLabel: "Jobs that were submitted in the period",
    };
    expect(
      misplaced(
        await layoutOf(workspace, together(pins, { width: 515, height: 560, columns: 2, legend })),
      ),
    ).toEqual([]);
  });
});

test("panels that agree are lettered, and share their axes and one legend", async () => {
  const selection = [{ source: "filter", expression: "processors > 4" }];
  const pins = ["fcfs", "easy"].map((label) =>
    pinned(workspace, "simulate", `${label}.simulatedWait`, { selection }),
  );
  const layout = await layoutOf(workspace, together(pins, { ...PRESETS["IEEE page"], columns: 2 }));
  const times = (text) => textsOf(layout).filter((each) => each === text).length;
  expect(
    [
      "(a) Jobs by simulated wait (fcfs)",
      "(b) Jobs by simulated wait (easy)",
      "Jobs",
      "Selected",
      "1 h",
    ].map(times),
  ).toEqual([1, 1, 1, 1, 2]);
  expect(layout.panels[0].plot).toMatchObject({
    top: layout.panels[1].plot.top,
    width: layout.panels[1].plot.width,
  });
});

test("panels get one range where they measure the same thing, and keep their own legends where colours clash", async () => {
  const waits = await layoutOf(
    workspace,
    together([summary("wait"), summary("runtime")], { height: 300 }),
  );
  expect(waits.panels[0].figure.y.to).toBe(waits.panels[1].figure.y.to);
  expect(waits.panels[0].figure.x).toEqual(waits.panels[0].original.x);
  const lines = [
    pinned(workspace, "simulate", "queue"),
    pinned(workspace, "forecast", "accuracy-over-time"),
  ];
  const clashing = shapesOf(await layoutOf(workspace, together(lines, { height: 300 })));
  const heightOf = (name) => clashing.find(({ text }) => text === name).y;
  expect(heightOf("requested") - heightOf("fcfs")).toBeGreaterThan(100);
});

test.each([
  ["summary", "week", "IEEE column"],
  ["relations", "waits", "IEEE column"],
  ["relations", "waits", "Slide"],
])(
  "the ramp of %s's %s as %s has values, in the shades of their cells",
  async (id, figure, preset) => {
    const layout = await layoutOf(
      workspace,
      pinned(workspace, id, figure, { style: PRESETS[preset] }),
    );
    const { layers, clock } = layout.panels[0].figure;
    const [{ marks, measure }] = layers;
    const [, { shapes: cells }, , { shapes: headings }] = layout.drawing.groups;
    const swatches = headings.filter(({ kind }) => kind === "path");
    const labels = swatches.map((swatch) => headings[headings.indexOf(swatch) + 1].text);
    const greatest = maxIndex(marks, ({ value }) => value);
    expect(headings.map(({ text }) => text)).toContain(measure.label);
    expect(new Set(labels).size).toBeGreaterThan(3);
    expect([labels[0], labels.at(-1)]).toEqual(
      [0, marks[greatest].value].map((value) => formatValue(value, measure.unit, clock)),
    );
    const { fill, opacity } = cells.filter(({ kind }) => kind === "path")[greatest];
    expect(swatches.at(-1)).toMatchObject({ fill, opacity });
  },
);

test("heat maps side by side each keep their ramp, even under one name", async () => {
  const pins = [summary("week"), pinned(workspace, "relations", "waits")];
  for (const pin of pins) {
    const [{ name }] = (await layoutOf(workspace, pin)).panels[0].original.layers;
    pin.panels[0].edits = { series: [[name, "Shades"]] };
  }
  const layout = await layoutOf(workspace, together(pins, { height: 400 }));
  expect(textsOf(layout).filter((text) => text === "Shades")).toHaveLength(2);
});

test("edits change texts and ranges; a dense layer is made again for its range, at 300 dpi", async () => {
  const edits = {
    title: "",
    xLabel: "When",
    yFrom: "10min",
    yTo: "1 h",
    xTo: "2025-01-13",
    series: [["Selected", "Wide"]],
  };
  const selection = [{ source: "filter", expression: "processors > 4" }];
  const layout = await layoutOf(workspace, summary("runtime-by-submission", { edits, selection }));
  expect(textsOf(layout)).toEqual(expect.arrayContaining(["When", "Wide", "10 min", "1 h"]));
  expect(textsOf(layout)).not.toContain("Run time against submission time");
  const { figure, plot } = layout.panels[0];
  const inside = workspace.select([
    { source: "", expression: 'runtime >= 10min && runtime <= 1h && submit <= "2025-01-13"' },
  ]);
  expect(figure.layers[0].values.reduce((sum, count) => sum + count)).toBe(
    inside.selection.count(0),
  );
  expect((72 * figure.layers[0].columns) / plot.width).toBeCloseTo(300, -1);
});

test.each([
  [{ xFrom: "soon" }, '"soon" is not a number'],
  [{ xFrom: "-1" }, "must start above zero"],
  [{ yFrom: "9", yTo: "3" }, "must end after it starts"],
  [{ title: "作業 Zoë" }, "lacks 作 業."],
])("%j gives a warning", async (edits, words) => {
  expect((await layoutOf(workspace, summary("wait", { edits }))).warnings).toEqual([
    expect.stringContaining(words),
  ]);
});

test("ranges are read as the axis writes them, and a bare number is not taken for a date or a share", async () => {
  const layout = (analysis, figure, edits) =>
    layoutOf(workspace, pinned(workspace, analysis, figure, { edits }));
  const year = await layout("summary", "submissions", { xFrom: "2025", xTo: "2026" });
  expect(year.panels[0].figure.x.to - year.panels[0].figure.x.from).toBe(365 * 86_400);
  expect(
    (await layout("summary", "wait", { xFrom: "0", xTo: "1 d" })).panels[0].figure.x,
  ).toMatchObject({ zero: true, to: 86_400 });
  expect((await layout("summary", "submissions", { xTo: "500" })).warnings).toEqual([
    expect.stringContaining("not a date"),
  ]);
  expect((await layout("simulate", "utilisation", { yTo: "60" })).warnings).toEqual([
    expect.stringContaining("percentage"),
  ]);
  expect((await layout("simulate", "utilisation", { yTo: "60%" })).panels[0].figure.y.to).toBe(0.6);
});

test("runs under different rules get a warning, and a caption that tells them apart", async () => {
  const live = new Workspace(sampleTrace(500));
  await run(live, "simulate");
  live.setRules([rule("processors > 2")]);
  await run(live, "simulate", { load: 1.2 });
  const layout = await layoutOf(live, pinned(live, "simulate", "queue"));
  expect(layout.warnings).toEqual(["Out of date: easy ran under other rules."]);
  expect(figureTexts(layout, "").caption).toContain(
    'The run easy has no rules. The run easy2 has load = 1.2 and the rules "processors > 2".',
  );
});

test("greyscale has no colour, and tells series apart by dash and hatch", async () => {
  const pins = gallery(workspace, { greyscale: true });
  const [bars, lines] = ["runtime", "queue"].map((id) => pins.find(({ name }) => name === id));
  const [hatched, dashed] = [await layoutOf(workspace, bars), await layoutOf(workspace, lines)];
  const colours = [hatched, dashed].flatMap(shapesOf).flatMap(({ fill, stroke }) => fill ?? stroke);
  expect(colours.filter((colour) => !/^#(..)\1\1$/.test(colour))).toEqual([]);
  expect(new Set(shapesOf(dashed).map(({ dash }) => String(dash))).size).toBe(3);
  expect(
    shapesOf(hatched).filter(({ stroke, d }) => stroke && d.includes("Z") && d.includes("L"))
      .length,
  ).toBe(2);
});

test("users' text stays text in SVG and CSV", async () => {
  const { folder } = await written(
    workspace,
    summary("top", { edits: { title: "\u0001]]><script>" } }),
    ["svg", "data"],
  );
  const [svg, csv] = ["figure.svg", "figure.csv"].map((name) =>
    readFileSync(join(folder, name), "utf8"),
  );
  expect(svg).toContain(">]]&#62;&#60;script&#62;<");
  expect(svg).toContain(">&#60;b&#62;x&#60;/b&#62;<");
  expect(csv).toMatch(/^Series,Core-hours,User\n/);
  expect(csv).toContain(`,"'=1+1"\n`);
});

test("a pin keeps its rules and runs when the workspace moves on, even a rule on a run that is gone", async () => {
  const open = () => new Workspace(sampleTrace(1500));
  const svgOf = async (from, pin) => {
    const { drawing, typeface } = await layoutOf(from, pin);
    return drawingSvg(drawing, typeface);
  };
  const live = open();
  await run(live, "simulate", { policy: "fcfs", load: 1.3 });
  live.setRules([rule("simulatedWait > 1h")]);
  await run(live, "simulate");
  const pin = pinned(live, "simulate", "queue", {
    selection: [{ source: "filter", expression: "simulatedWait > 0" }],
  });
  const before = await svgOf(live, pin);
  live.setRules([]);
  await removeRun(live, "fcfs");
  await run(live, "simulate", { policy: "fcfs" });
  expect(await svgOf(live, pin)).toBe(before);
  expect(await svgOf(open(), JSON.parse(JSON.stringify(pin)))).toBe(before);
  expect(await svgOf(live, pinned(live, "simulate", "queue"))).not.toBe(before);
});

test("a recipe holds only the runs that its figure needs", () => {
  const labels = (pin) => pin.panels[0].recipe.runs.map(({ label }) => label);
  expect(labels(summary("wait"))).toEqual([]);
  expect(
    labels(summary("wait", { selection: [{ source: "filter", expression: "burstCluster == 1" }] })),
  ).toEqual(["bursts"]);
});

test("the caption and the methods say what was done", async () => {
  const job = (runtime) => ({ runtime, wait: 0, processors: 1, requestedTime: 50, user: 1 });
  const log = await workspaceOf(
    [job(0), job(10), job(20), job(99), { submit: -1 }],
    `; Acknowledge: The operators\n; MaxProcs: 1\n${STOCKHOLM}`,
  );
  log.setRules([
    { name: "Exclude the longest", expression: "runtime < 99", enabled: true },
    { ...rule("false"), enabled: false },
  ]);
  await run(log, "simulate", { load: 2 });
  const pin = pinned(log, "simulate", "easy.simulatedWait", {
    selection: [{ source: "runtime", expression: "runtime >= 15" }],
  });
  const { caption, methods, bibtex } = figureTexts(await layoutOf(log, pin), "wait");
  expect(caption).toBe(
    "Jobs by simulated wait (easy): histogram with log bins, and one for zero; unknown for 1 job. The run easy has load = 2. From log.swf (exclude the longest). Selected: run time ≥ 15 s (1 of 3 jobs).",
  );
  expect(methods.replace(/ All was computed.*/, "")).toBe(
    "We replayed 2 jobs of log.swf on 1 processor under EASY backfilling, using requested run times (load = 2). We kept only the jobs for which runtime < 99. We excluded 1 job with no positive run time. The selection, which narrows only what is shown, is the jobs for which runtime >= 15. In reading the files we left out 1 row. For the data we thank The operators. See the literature on EASY backfilling (Lifka, 1995) and bounded slowdown (Feitelson et al., 1997).",
  );
  expect(methods).toMatch(/Queuelore \d+\.\d+\.\d+\.$/);
  expect(bibtex.match(/(?<=^@\w+\{)\w+/gm)).toEqual(["lifka1995anl", "feitelson1997theory"]);
  expect(
    figureTexts(await layoutOf(workspace, pinned(workspace, "bursts", "elbow")), "elbow").methods,
  ).toMatch(/synthetic.*seed = 1/);
});

test("a scatter of very many jobs stays under 2 MB", async () => {
  const many = new Workspace(sampleTrace(inFull(1_000_000, 100_000)));
  const selection = [{ source: "filter", expression: "processors > 2" }];
  const pin = pinned(many, "summary", "runtime-by-submission", {
    selection,
    style: PRESETS["IEEE page"],
  });
  const { folder } = await written(many, pin, ["pdf", "svg"]);
  for (const name of ["figure.pdf", "figure.svg"])
    expect(statSync(join(folder, name)).size).toBeLessThan(2e6);
});

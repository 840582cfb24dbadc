import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { zipOf } from "../formats/write/zip";
import { layoutOf } from "../testing/pins";
import { computeHere } from "./execution";
import { figureTexts } from "./export/figure-texts";
import { readProject, writeProject } from "./project-file";
import { openProject, zipProject } from "./project-zip";
import { restore } from "./recipes";
import { sampleTrace } from "./sample";
import { FORMAT_VERSION } from "./saved";
import { Workspace } from "./workspace";

const fixture = (version) =>
  readFileSync(new URL(`fixtures/version-${version}.json`, import.meta.url), "utf8");
const CURRENT = fixture(FORMAT_VERSION);

function altered(change) {
  const project = JSON.parse(CURRENT);
  change(project);
  return JSON.stringify(project);
}

test("a project of format version 1 opens whole, and gives the figures that it gave", async () => {
  const { sources, figures } = readProject("old.json", fixture(1));
  const workspace = new Workspace(sampleTrace());
  await restore(
    workspace,
    sources.find(({ sha256 }) => sha256 === "sample"),
    computeHere,
  );
  const { workloadJobs, rules, runs } = workspace.state;
  const captions = [];
  for (const pin of figures) captions.push(figureTexts(await layoutOf(workspace, pin), "").caption);
  expect({
    workloadJobs,
    rules: rules.length,
    runs: runs.map(({ label, outOfDate }) => [label, outOfDate]),
    captions,
  }).toMatchInlineSnapshot(`
    {
      "captions": [
        "Zoë's a_b & 50%: histogram with log bins. From the synthetic trace Sample (exclude status failed). Selected: run time ≥ 4 min, submitted 18 Jan 2025 12:00 – 14 Feb 2025 12:00 (6,219 of 18,505 jobs).",
        "(a) Queue length over time: number of jobs waiting, averaged over 6 h. From the synthetic trace Sample (exclude status failed). (b) Forecast accuracy over time: mean accuracy, per 2 days. From the synthetic trace Sample (exclude status failed; keep only simulated wait (easy) < 1 d).",
      ],
      "rules": 2,
      "runs": [
        [
          "fcfs",
          true,
        ],
        [
          "easy",
          true,
        ],
        [
          "requested",
          false,
        ],
        [
          "lastTwo",
          false,
        ],
      ],
      "workloadJobs": 16727,
    }
  `);
});

test("reading and writing a project changes nothing but the version that made it", () => {
  const { format, version, madeWith, ...content } = readProject("p.json", CURRENT);
  expect({ ...JSON.parse(writeProject(content)), madeWith }).toEqual(JSON.parse(CURRENT));
});

test("saved reports are kept, and one with a wrong parameter is named", () => {
  const report = {
    name: "Q",
    parameters: { period: "last quarter" },
    rules: [],
    zone: "Asia/Tokyo",
  };
  const withReport = (each) => altered((project) => Object.assign(project, { reports: [each] }));
  expect(JSON.parse(writeProject(readProject("p.json", withReport(report)))).reports).toEqual([
    report,
  ]);
  expect(() =>
    readProject("p.json", withReport({ ...report, parameters: { capacity: -1 } })),
  ).toThrow("damaged project: capacity cannot be -1");
});

test("a zip carries the traces, whatever they are called", async () => {
  const project = readProject("p.json", CURRENT);
  const source = project.sources.find(({ sha256 }) => sha256 !== "sample");
  source.name = "../../Zoë's log.swf";
  const opened = await openProject(
    "p.zip",
    await zipProject(project, new Map([[source.sha256, new Blob(["the log"])]])),
  );
  expect(opened.project.figures).toEqual(project.figures);
  expect(await opened.traces.get(source.sha256).text()).toBe("the log");
});

test("a project opens with a byte order mark and Windows line ends; a trace is no project", async () => {
  const opened = await openProject(
    "p.txt",
    new Blob([`\ufeff${CURRENT.replaceAll("\n", "\r\n")}`]),
  );
  expect(opened.project).toEqual(readProject("p.json", CURRENT));
  expect(await openProject("log.json", new Blob(["; Version: 2.2\n"]))).toBeUndefined();
  expect(
    await openProject("log.zip", await zipOf([{ name: "log.swf", content: "1 2 3" }])),
  ).toBeUndefined();
});

test.each([
  ["cut short", CURRENT.slice(0, 900), "is a damaged project: it is not valid JSON"],
  ["other JSON", '{"panels": []}', "is not a Queuelore project"],
  [
    "newer",
    altered((p) => Object.assign(p, { version: FORMAT_VERSION + 1, figures: "new" })),
    "was saved by a newer Queuelore",
  ],
  [
    "of a wrong type",
    altered((p) => Object.assign(p.figures[0].style, { width: "wide" })),
    "is a damaged project: figures.0.style.width",
  ],
  ["without its source", altered((p) => p.sources.pop()), "is a damaged project: the figure"],
  [
    "with an unknown analysis",
    altered((p) => Object.assign(p.figures[0].panels[0].recipe, { analysis: "x" })),
    "is a damaged project: There is no analysis called x",
  ],
  [
    "with an unreadable rule",
    altered((p) => Object.assign(p.sources.at(-1).rules[0], { expression: "a >" })),
    "is a damaged project: Cannot read",
  ],
  ["too large", CURRENT + " ".repeat(2 ** 24), "is over the limit of 16 MiB"],
])("a project that is %s is refused by name and cause", async (_, text, cause) => {
  await expect(openProject("p.json", new Blob([text]))).rejects.toThrow(`p.json ${cause}`);
});

test("a zip is refused if an entry's checksum is wrong, or it is larger than it says", async () => {
  const zip = await zipProject(readProject("p.json", CURRENT), new Map());
  const [CHECKSUM, SIZE] = [16, 24];
  for (const field of [CHECKSUM, SIZE]) {
    const bytes = Buffer.from(await zip.arrayBuffer());
    bytes.writeUInt32LE(100, bytes.lastIndexOf("PK\x01\x02") + field);
    await expect(openProject("p.zip", new Blob([bytes]))).rejects.toThrow("cannot be unpacked");
  }
});

test("a zip that is cut short is refused", async () => {
  const zip = await zipProject(readProject("p.json", CURRENT), new Map());
  await expect(openProject("p.zip", zip.slice(0, Math.floor(zip.size / 2)))).rejects.toThrow(
    "p.zip is a damaged project",
  );
});

test("a project with code, a joined column, a further log and a pinned table is kept whole", () => {
  const text = fixture("2-own-methods");
  expect(JSON.parse(writeProject(readProject("own.json", text)))).toMatchObject({
    ...JSON.parse(text),
    madeWith: expect.any(String),
  });
});

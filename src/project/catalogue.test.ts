import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { acceptedValues, parametersOf, resolveParameters } from "../contracts/parameters";
import { drawingSvg } from "../render/print/svg";
import { inFull } from "../testing/effort";
import { sampleFor } from "../testing/gallery";
import { layoutOf, pinned } from "../testing/pins";
import { anyResources, withFields } from "../testing/resources";
import { seriesOf } from "../testing/series";
import { anySeries, expectFairRefusal, suitedJobs, suitedSeries } from "../testing/small-inputs";
import { briefly, TABLES_ONLY, TINY } from "../testing/small-runs";
import { anyJobs, read, run, SEEDED, STOCKHOLM, swf, workspaceOf } from "../testing/traces";
import { analysisById, CATALOGUE } from "./catalogue";
import { presentView } from "./presenting";
import { Workspace } from "./workspace";

test.each(CATALOGUE)("$id returns what it declares", async (analysis) => {
  const workspace = await sampleFor(analysis.takes);
  const { result, parameters } = await run(workspace, analysis.id, inFull({}, briefly(analysis)));
  expect(Object.keys(result.values)).toEqual(Object.keys(analysis.values));
  expect(Object.keys(result.columns)).toEqual(Object.keys(analysis.columns));
  const unknown = Object.keys(result.values).filter((name) => Number.isNaN(result.values[name]));
  // The sample has no period before its own, and states no number of GPUs.
  if (analysis.id === "gpu-sessions")
    // Its GPU jobs have no frames, and so no quality.
    expect(unknown).toEqual(["poorTime", "quality", "acceptable"]);
  else if (analysis.id !== "report")
    expect(analysis.hides?.(parameters) ?? []).toEqual(expect.arrayContaining(unknown));
});

test.each(CATALOGUE)("$id gives the same result when it is run again", async (analysis) => {
  const resultOf = async () => {
    const workspace = await sampleFor(analysis.takes, 300);
    return (await run(workspace, analysis.id, briefly(analysis, TINY))).result;
  };
  expect(await resultOf()).toEqual(await resultOf());
});

const selections = fc
  .constantFrom("true", "runtime > 5", "false")
  .map((expression) => (expression === "true" ? [] : [{ source: "filter", expression }]));
const headers = fc.constantFrom("", STOCKHOLM);

/** Sets each figure of a run for print, and counts those that have marks. */
async function drawn(workspace, id, selection) {
  const { figures, tables } = await presentView(workspace, id, {}, selection, { sizes: {} });
  expect(figures.length + tables.length).toBeGreaterThan(0);
  expect(new Set(figures.map((figure) => figure.id)).size).toBe(figures.length);
  const shown = figures.filter(({ missing }) => !missing);
  for (const figure of shown) {
    const pin = pinned(workspace, id, figure.id, { selection });
    const { drawing, typeface } = await layoutOf(workspace, pin);
    expect(drawingSvg(drawing, typeface), figure.id).not.toMatch(/NaN|Infinity|undefined/);
  }
  return shown.filter(({ layers }) =>
    layers.some(({ marks, values }) => marks?.length > 0 || values?.some(Boolean)),
  ).length;
}

/** Chance seldom gives these: a log that lacks one field altogether, or in which nothing ran. */
const LACKING = [{ runtime: -1 }, { runtime: 0 }, { processors: -1 }, { user: -1, wait: -1 }].map(
  (lack) =>
    [0, 50].map((submit) => ({ submit, wait: 1, runtime: 9, processors: 2, user: 1, ...lack })),
);

/** These learn from a history, and so need a longer log. */
const JOBS_NEEDED = { reliability: 250, "series-forecast": 250 };

/** These need fields that SWF lacks. */
const NEED_RESOURCES = ["gpus", "nodes", "efficiency", "cluster", "change", "packing"];

const withResources = async (jobs, header) =>
  new Workspace(withFields(await read(swf(jobs, header)), anyResources));

describe.each(CATALOGUE)("$id", (analysis) => {
  const { id, takes = ["jobs"] } = analysis;
  const given = briefly(analysis, { ...TINY, jobs: Infinity });
  const cases = takes.includes("jobs")
    ? {
        count: 20,
        open: NEED_RESOURCES.includes(id) ? withResources : workspaceOf,
        any: anyJobs,
        suited: suitedJobs(JOBS_NEEDED[id] ?? 20),
        selections,
      }
    : {
        count: 10,
        open: seriesOf,
        any: anySeries,
        suited: suitedSeries,
        selections: fc.constant([]),
      };

  const examples = takes.includes("jobs") ? LACKING.map((rows) => [rows, STOCKHOLM, []]) : [];

  test("draws every small log or series that has what it needs", async () => {
    await fc.assert(
      fc.asyncProperty(
        cases.suited,
        headers,
        cases.selections,
        async (input, header, selection) => {
          const workspace = await cases.open(input, header);
          await run(workspace, id, given);
          expect((await drawn(workspace, id, [])) > 0).toBe(!TABLES_ONLY.includes(id));
          if (selection.length > 0) await drawn(workspace, id, selection);
        },
      ),
      { ...SEEDED, numRuns: inFull(3, 1), endOnFailure: true },
    );
  });

  test("draws any other, or rightly says what it lacks", async () => {
    await fc.assert(
      fc.asyncProperty(cases.any, headers, cases.selections, async (input, header, selection) => {
        const workspace = await cases.open(input, header);
        await run(workspace, id, given).then(
          () => drawn(workspace, id, selection),
          (error) => expectFairRefusal(error, input),
        );
      }),
      {
        ...SEEDED,
        numRuns: examples.length + inFull(cases.count, 3),
        examples,
        endOnFailure: true,
      },
    );
  });
});

test("parameters may be typed as text, and a wrong one is named", () => {
  const bursts = analysisById("bursts");
  expect(resolveParameters(bursts, { window: "2min", k: " 4", seed: "" })).toEqual({
    window: 120,
    k: 4,
    maxK: 100,
    scale: "log",
    seed: 1,
    resource: "cores",
  });
  expect(() => resolveParameters(bursts, { k: "four" })).toThrow("k cannot be four");
  expect(() => resolveParameters(bursts, { scale: "cubic" })).toThrow(
    /scale cannot be cubic.*standard/,
  );
  expect(() => resolveParameters(bursts, { kk: 1 })).toThrow("bursts has no parameter kk");
});

test("the manual's reference page is what the declarations say", async () => {
  const table = (head, rows) =>
    rows.length
      ? [
          [head, head.map(() => "---"), ...rows]
            .map((cells) => `| ${cells.join(" | ")} |`)
            .join("\n"),
        ]
      : [];
  const sections = CATALOGUE.flatMap((analysis) => [
    `## \`${analysis.id}\``,
    analysis.question,
    ...table(
      ["Parameter", "Takes", "Default", "Meaning"],
      parametersOf(analysis).map((each) => [
        `\`${each.name}\``,
        acceptedValues(each),
        each.default ?? "unset",
        (each.owners ? `For ${each.owners.join(", ")}. ` : "") + each.help,
      ]),
    ),
    ...table(
      ["Value", "Meaning"],
      Object.entries(analysis.values).map(([name, { label }]) => [`\`${name}\``, label]),
    ),
    ...table(
      ["Job column", "Meaning"],
      Object.entries(analysis.columns).map(([name, text]) => [`\`${name}\``, text]),
    ),
  ]);
  const intro =
    "The names that scripts can rely on. Times are in seconds and shares run from 0 to 1. [Methods](methods.md) and [Studies](studies.md) say how each result is computed. This page is made from the analyses' declarations by `npm run reference`.";
  await expect(`${["# Analyses", intro, ...sections].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../docs/analyses.md",
  );
});

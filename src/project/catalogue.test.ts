import fc from "fast-check";
import { expect, test } from "vitest";
import { acceptedValues, parametersOf, resolveParameters } from "../contracts/parameters";
import { drawingSvg } from "../render/print/svg";
import { sampleFor } from "../testing/gallery";
import { pinned, proofOf } from "../testing/pins";
import { anyJobs, run, SEEDED, STOCKHOLM, workspaceOf } from "../testing/traces";
import { analysisById, CATALOGUE } from "./catalogue";
import { presentView } from "./presenting";

test.each(CATALOGUE)("$id returns what it declares", async (analysis) => {
  const workspace = await sampleFor(analysis.takes);
  const { result } = await run(workspace, analysis.id);
  expect(Object.keys(result.values)).toEqual(Object.keys(analysis.values));
  expect(Object.keys(result.columns)).toEqual(Object.keys(analysis.columns));
  // The sample has no GPUs, eligibility, CPU times or memory; report.test.ts covers those.
  const unknown = Object.keys(result.values).filter((name) => Number.isNaN(result.values[name]));
  if (analysis.id !== "report")
    expect(unknown).toEqual(analysis.id === "summary" ? ["gpuHours"] : []);
});

test.each(CATALOGUE)("$id draws any small log, or says what it lacks", async ({ id }) => {
  const selections = fc.constantFrom(
    [],
    [{ source: "filter", expression: "runtime > 5" }],
    [{ source: "filter", expression: "false" }],
  );
  await fc.assert(
    fc.asyncProperty(
      anyJobs,
      fc.constantFrom("", STOCKHOLM),
      selections,
      async (rows, header, clauses) => {
        const workspace = await workspaceOf(rows, header);
        const failure = await run(workspace, id).then(
          () => undefined,
          (error) => error,
        );
        if (failure) return void expect(failure.name).toBe("InputError");
        const { figures } = await presentView(workspace, id, {}, clauses, { sizes: {} });
        for (const figure of figures.filter(({ missing }) => !missing)) {
          const { drawing, typeface } = await proofOf(
            workspace,
            pinned(workspace, id, figure.id, { selection: clauses }),
          );
          expect(drawingSvg(drawing, typeface), figure.id).not.toMatch(/NaN|Infinity|undefined/);
        }
      },
    ),
    { ...SEEDED, numRuns: 40 },
  );
});

test("parameters may be typed as text, and a wrong one is named", () => {
  const bursts = analysisById("bursts");
  expect(resolveParameters(bursts, { window: "2min", k: " 4", seed: "" })).toEqual({
    window: 120,
    k: 4,
    maxK: 100,
    scale: "log",
    seed: 1,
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
    "The names that scripts can rely on. Times are in seconds and shares run from 0 to 1. [Methods](methods.md), [Forecast](forecast.md), [Series](series.md), [Simulate](simulate.md) and [Studies](studies.md) say how each result is computed. This page is made from the analyses' declarations by `npx vitest run --update`.";
  await expect(`${["# Analyses", intro, ...sections].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../docs/analyses.md",
  );
});

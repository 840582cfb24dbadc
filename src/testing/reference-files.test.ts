import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { contentsOf, DATA, expected, expectWithin, filesIn, open } from "./reference";
import { importAll, openTrace, records, rowsLost, run } from "./traces";

describe.skipIf(!DATA)("reading the real files in $REFERENCE_DATA", () => {
  const summaries = expected("summary.csv");
  const cases = Object.entries(
    DATA ? JSON.parse(readFileSync(join(DATA, "cases/expected.json"))) : {},
  );
  const files = filesIn(".").filter((file) => !/^(expected|cases|README)/.test(file));

  test("the files and figures are there", () => {
    expect([summaries, cases, files].filter(({ length }) => length === 0)).toEqual([]);
  });

  test.each(files)("%s opens, and every row is accounted for", async (file) => {
    expect(rowsLost(await openTrace(contentsOf([file])))).toBe(0);
  });

  test.each(summaries)("summary of $file", async ({ file, jobs, users, ...statistics }) => {
    const { values } = (await run(await open(file), "summary")).result;
    expect(values).toMatchObject({ jobs, users });
    for (const [name, wanted] of Object.entries(statistics)) {
      if (wanted === null) expect(values[name], name).toBeNaN();
      else expectWithin(values[name], wanted, 1e-6, name);
    }
  });

  test.each(cases)("the case %s", async (name, wanted) => {
    const { datasets, problems } = await importAll(contentsOf([`cases/${name}`]));
    for (const word of wanted.errorMentions ?? []) expect(problems[0].message).toContain(word);
    if (wanted.errorMentions) return;
    const jobs = records(datasets[0].trace).map((job) => ({ ...job, id: String(job.id) }));
    const found = jobs.map((job, i) =>
      Object.fromEntries(Object.keys(wanted[i] ?? {}).map((field) => [field, job[field] ?? null])),
    );
    expect(found).toEqual(wanted);
  });

  test("two overlapping exports hold 14 jobs and 174 core-seconds, in either order", async () => {
    const both = filesIn("slurm/overlapping");
    for (const order of [both, both.toReversed()]) {
      const { values } = (await run(await open(...order), "summary")).result;
      expect(values.jobs).toBe(14);
      expect(values.coreHours * 3600).toBeCloseTo(174, 9);
    }
  });

  test.each([
    ["google", 1],
    ["parquet/opendc-surf-week", 1],
    ["pbs", 2],
    ["lsf", 2],
    ["series/planetlab", 24],
  ])("the folder %s holds %i datasets", async (folder, count) => {
    const { datasets, problems } = await importAll(contentsOf(filesIn(folder)));
    expect([datasets.length, problems]).toEqual([count, []]);
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Workspace } from "../project/workspace";
import { contentsOf, DATA, expected, filesIn, open, traceIn } from "../testing/reference";
import { importAll, read, records, rowsLost, run } from "../testing/traces";
import { expectWithin } from "../testing/within";
import { writeTrace } from "./write/writers";

describe.skipIf(!DATA)("reading the real files in $REFERENCE_DATA", () => {
  const summaries = expected("summary.csv");
  const modern = expected("../../checks/modern-logs/expected.csv");
  const cases = ["cases", "../checks/misreads"].flatMap((folder) =>
    Object.entries(DATA ? JSON.parse(readFileSync(join(DATA, folder, "expected.json"))) : {}).map(
      ([name, wanted]) => [`${folder}/${name}`, wanted.jobs ?? wanted],
    ),
  );
  const files = filesIn(".").filter((file) => !/^(expected|cases|README)/.test(file));

  test("the files and figures are there", () => {
    expect([summaries, modern, cases, files].filter(({ length }) => length === 0)).toEqual([]);
  });

  test.each(files)("%s opens, and every row is accounted for", async (file) => {
    expect(rowsLost(await traceIn([file]))).toBe(0);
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
    const { datasets, problems } = await importAll(contentsOf([name]));
    expect(problems).toHaveLength(wanted.errorMentions ? 1 : 0);
    for (const word of wanted.errorMentions ?? []) expect(problems[0].message).toContain(word);
    if (wanted.errorMentions) return;
    const jobs = records(datasets[0].trace).map((job) => ({ ...job, id: String(job.id) }));
    const found = jobs.map((job, i) =>
      Object.fromEntries(Object.keys(wanted[i] ?? {}).map((field) => [field, job[field] ?? null])),
    );
    expect(found).toEqual(wanted);
    expect(rowsLost(datasets[0].trace)).toBe(0);
  });

  test.each(modern)("$file opens unaided", async ({ file, jobs, ...statistics }) => {
    const { values } = (await run(await open(`../checks/modern-logs/${file}`), "summary")).result;
    expect(values.jobs).toBe(jobs);
    for (const [name, wanted] of Object.entries(statistics))
      if (wanted !== null) expectWithin(values[name], wanted, 1e-6, name);
  });

  test("a runaway job counts up to its limit", async () => {
    const workspace = await open("../checks/misreads/sacct-runaway.txt");
    expect((await run(workspace, "summary")).result.values.coreHours).toBe(1540);
    expect(workspace.info.warnings.join()).toContain("runaway");
  });

  test("KTH saved as CSV keeps its dates and its machine, and replays alike", async () => {
    const kth = await open("swf/KTH-SP2-1996-2.1-cln.swf.gz");
    const again = new Workspace(
      await read([...writeTrace(kth.jobs, kth.info, { to: "csv" })].join("")),
    );
    expect(again.state).toMatchObject({ clock: kth.state.clock, machineSize: 100 });
    const { values } = (await run(again, "simulate", { policy: "easy" })).result;
    expect(values.meanBoundedSlowdown).toBeCloseTo(92.6, 1);
  });

  test("SWF made from a pod of 2.5 cores follows the standard", async () => {
    const { jobs, info } = await open("../checks/misreads/export-swf-fractional-cores.csv");
    const swf = [...writeTrace(jobs, info, { to: "swf" }, () => {})].join("");
    expect(swf).toMatch(/^1 0 0 600 3 /m);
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

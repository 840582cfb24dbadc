import { expect, test } from "vitest";
import { rule } from "../testing/traces";
import { numberColumn } from "../trace/columns";
import { InputError } from "../trace/errors";
import { computeHere } from "./execution";
import { addRun, planRun } from "./planning";
import { presentView } from "./presenting";
import { Previews } from "./previews";
import { sampleTrace } from "./sample";
import { Workspace } from "./workspace";

const SAMPLE = sampleTrace(100_000);
const EMPTY = { values: {}, tables: [], columns: {}, notes: [], model: {} };

function traceOf(count) {
  const submit = numberColumn(
    "Submitted",
    "time",
    Float64Array.from({ length: count }, (_, i) => i),
  );
  return { info: SAMPLE.info, jobs: { ...SAMPLE.jobs, count, columns: { submit } } };
}

/** Makes a run's previews with `compute`, and records what was computed and reported. */
async function previewed(workspace, id, [parameters, ...queued], compute = () => EMPTY, earlier) {
  const previews = new Previews(workspace);
  const [plans, shares, scopes] = [[], [], []];
  const recording = async (plan, _, report) => {
    plans.push(plan);
    report(1);
    return plan.isPreview ? compute(plan) : EMPTY;
  };
  const onPreview = () => scopes.push(previews.of(id).scope);
  const start = (given) =>
    previews.before(recording, { queued, onPreview })(
      planRun(workspace, id, given),
      earlier,
      (share) => shares.push(share),
    );
  await start(parameters);
  const sizes = () => plans.map(({ workload }) => workload.jobs.count);
  return { preview: previews.of(id), previews, plans, sizes, shares, scopes, start };
}

test("previews grow tenfold, take a small share, and report the progress of the whole task", async () => {
  const { sizes, shares, scopes } = await previewed(new Workspace(traceOf(1e6)), "bursts", [{}]);
  expect(sizes()).toEqual([10_000, 100_000, 1e6]);
  expect(shares).toEqual([1 / 111, 11 / 111, 1]);
  expect(scopes.at(-1)).toBe("the first 100,000 of 1,000,000 jobs");
});

test.each([
  ["a small log", 99_999, "bursts"],
  ["an analysis that declares none", 100_000, "anomalies"],
  ["a run that only refines another", 100_000, "bursts", {}],
])("there is no preview for %s", async (_, count, id, earlier) => {
  const { sizes } = await previewed(new Workspace(traceOf(count)), id, [{}], undefined, earlier);
  expect(sizes()).toEqual([count]);
});

test("a sample is spread over the whole log, in order, and is the same each time", async () => {
  const draw = async () => {
    const { plans } = await previewed(new Workspace(traceOf(123_456)), "job-clusters", [{}]);
    return [...plans[0].workload.jobs.numbers("submit")];
  };
  const times = await draw();
  expect(
    times.every((time, i) => Math.abs(time - 12.3456 * i) < 14 && !(time <= times[i - 1])),
  ).toBe(true);
  expect(await draw()).toEqual(times);
});

test.each([
  [undefined, 90_000, "the nearest"],
  ["50000", 40_000, "the nearest"],
  ["7", 0, "the first"],
])("one job (%s) is previewed on the jobs that lead up to it", async (job, first, which) => {
  const { plans, scopes } = await previewed(new Workspace(SAMPLE), "job-forecast", [{ job }]);
  expect(plans[0].workload.jobs.values("id")[0]).toBe(first + 1);
  expect(scopes).toEqual([`${which} 10,000 of 100,000 jobs`]);
});

test("finished and queued runs are previewed on the same jobs, and only once", async () => {
  const workspace = new Workspace(SAMPLE);
  addRun(workspace, planRun(workspace, "simulate", { policy: "sjbf" }), EMPTY);
  const names = workspace.all.names();
  const sets = [{ policy: "fcfs" }, { policy: "none" }, { policy: "easy" }];
  const { preview, sizes, start } = await previewed(workspace, "simulate", sets, computeHere);
  await start(sets[2]);
  expect(sizes()).toEqual([10_000, 10_000, 10_000, 100_000, 100_000]);
  expect(preview.labels).toEqual(["fcfs", "easy"]);
  expect(workspace.all.names()).toEqual(names);

  const columns = Object.entries(SAMPLE.jobs.columns).map(([name, column]) => {
    const key = column.kind === "text" ? "codes" : "values";
    return [name, { ...column, [key]: column[key].slice(0, 10_000) }];
  });
  const jobs = { ...SAMPLE.jobs, count: 10_000, columns: Object.fromEntries(columns) };
  const short = new Workspace({ ...SAMPLE, jobs });
  for (const policy of ["sjbf", "fcfs", "easy"]) {
    const plan = planRun(short, "simulate", { policy });
    addRun(short, plan, await computeHere(plan));
  }
  const clauses = [{ source: "filter", expression: "processors > 4 && easy.simulatedWait > 0" }];
  const metricsOf = async (each) =>
    (await presentView(each, "simulate", {}, clauses, { sizes: {} })).tables[0].rows;
  const rows = await metricsOf(preview.workspace);
  expect(rows).toHaveLength(4);
  expect(rows).toEqual(await metricsOf(short));
});

test("a preview that fails is skipped, and one that is cancelled ends the task", async () => {
  const workspace = new Workspace(traceOf(1e6));
  const tooFew = ({ workload }) =>
    workload.jobs.count < 100_000 ? Promise.reject(new InputError("No job is left.")) : EMPTY;
  expect((await previewed(workspace, "bursts", [{}], tooFew)).scopes).toEqual([
    "the first 100,000 of 1,000,000 jobs",
  ]);
  const cancel = () => Promise.reject(new DOMException("Cancelled.", "AbortError"));
  await expect(previewed(workspace, "bursts", [{}], cancel)).rejects.toThrow("Cancelled.");
});

test("a preview keeps to the rules, sees a new column, and is withdrawn when the rules change", async () => {
  const workspace = new Workspace(traceOf(200_000));
  workspace.setColumns([{ name: "row", expression: "submit + 0" }]);
  workspace.setRules([rule("submit % 2 == 1")]);
  const { preview, previews, plans } = await previewed(workspace, "bursts", [{}]);
  expect(preview.scope).toBe("the first 10,000 of 100,000 jobs");
  expect([plans[0].whole.count, plans[0].workload.jobs.numbers("submit")[2]]).toEqual([20_000, 5]);
  workspace.setColumns([{ name: "twice", expression: "2 * (submit % 100)" }]);
  expect(preview.workspace.jobs.numbers("twice")[2]).toBe(10);
  workspace.setRules([]);
  expect(previews.of("bursts")).toBeUndefined();
});

test("the full run reads a column as it was, though it was changed during a preview", async () => {
  const workspace = new Workspace(traceOf(100_000));
  const define = (expression) => workspace.setColumns([{ name: "x", expression }]);
  define("submit % 10");
  const redefine = () => define("submit % 2") ?? EMPTY;
  const { plans } = await previewed(workspace, "job-clusters", [{ features: "x" }], redefine);
  expect(plans[1].workload.jobs.numbers("x")[7]).toBe(7);
});

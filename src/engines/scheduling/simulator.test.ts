import { expect, test } from "vitest";
import { conservative } from "./policies/conservative";
import { replay } from "./simulator";

const TWO_JOBS = {
  pools: [{ processors: 4 }],
  poolOf: new Int32Array(2),
  submit: Float64Array.of(0, 1),
  width: Float64Array.of(3, 3),
  runtime: Float64Array.of(10, 10),
  limit: Float64Array.of(10, 10),
  correction: "steps",
};

test.each([
  ["job 1, which needs 3 processors, with 1 free", (machine, job) => machine.start(job)],
  ["job 0 twice", (machine) => machine.start(0)],
  ["never started job 1", (machine, job) => job === 0 && machine.start(job)],
  [
    "job 0 with no planning length",
    (machine, job) => machine.length.fill(NaN) && machine.start(job),
  ],
])("a faulty policy is stopped: %s", (message, submitted) => {
  const scheduler = (machine) => {
    machine.length.set(machine.limit);
    return { learners: [], ended() {}, submitted: (job) => submitted(machine, job) };
  };
  expect(() => replay(TWO_JOBS, scheduler)).toThrow(message);
});

test("progress follows the jobs that have ended, though all were submitted at once", () => {
  const ones = new Float64Array(1024).fill(1);
  const jobs = {
    ...TWO_JOBS,
    poolOf: new Int32Array(ones.length),
    ...{ submit: ones, width: ones, runtime: ones, limit: ones },
  };
  let ended = 0;
  const reports = [];
  const planner = { forecast: () => ({ point: 1 }), learn: () => ended++ };
  const report = (share) => reports.push([share, ended / ones.length]);
  replay(jobs, (machine) => conservative(machine, { planner }), report);
  expect(reports).toEqual([0, 0.25, 0.5, 0.75, 1].map((share) => [share, share]));
});

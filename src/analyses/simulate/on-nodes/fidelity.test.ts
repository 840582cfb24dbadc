import { groups, mean, sum } from "d3-array";
import jStat from "jstat";
import { describe, expect, test } from "vitest";
import { open, run } from "../../..";
import { DATA } from "../../../testing/reference";
import { expectWithin } from "../../../testing/within";

const SCENARIOS = `${DATA}/../checks/slurm`;
const SLOW = 120_000;

function jobsIn(dataset, names) {
  const columns = names.map((name) => dataset.cells(name));
  return columns[0].map((_, row) =>
    Object.fromEntries(names.map((name, i) => [name, columns[i][row]])),
  );
}

/** Ids differ between recordings, but names and array indices do not. */
const keyOf = ({ name, id }) => `${name} ${String(id).split("_")[1]}`;

/** The base log's jobs, each with its replayed wait and the one that the real Slurm gave it in a scenario. */
async function replayed(scenario) {
  const base = await open(`${SCENARIOS}/base/sacct.txt.gz`);
  const inputs = { cluster: `${SCENARIOS}/${scenario}/cluster` };
  const { dataset, values } = await run("simulate", base, {}, { inputs });
  const truth = jobsIn(await open(`${SCENARIOS}/${scenario}/sacct.txt.gz`), ["id", "name", "wait"]);
  const real = new Map(truth.map((job) => [keyOf(job), job.wait]));
  const jobs = jobsIn(dataset, ["id", "name", "partition", "account", "simulatedWait"])
    .map((job) => ({ ...job, real: real.get(keyOf(job)) ?? null }))
    .filter((job) => job.real !== null && job.simulatedWait !== null);
  return { values, jobs };
}

const meansOf = (jobs) => [mean(jobs, (job) => job.simulatedWait), mean(jobs, (job) => job.real)];

describe.skipIf(!DATA)("against a real Slurm, from the base log", () => {
  test.each(["base", "fairshare", "more-gpus", "limits"])(
    "and the configuration of %s",
    async (scenario) => {
      const { values, jobs } = await replayed(scenario);
      expect(jobs.length).toBeGreaterThan(2050);
      expectWithin(values.meanWait, meansOf(jobs)[1], 0.1, "the mean wait");
      expectWithin(...meansOf(jobs), 0.1, "the mean of the jobs' median waits");
      for (const [partition, own] of groups(jobs, (job) => job.partition))
        if (meansOf(own)[1] > 300) expectWithin(...meansOf(own), 0.2, partition);
      const errors = groups(jobs, (job) => job.account).map(([, own]) => {
        const [ours, real] = meansOf(own);
        return own.length * Math.abs(ours / real - 1);
      });
      expect(sum(errors) / jobs.length).toBeLessThan(0.12);
      const waits = ["simulatedWait", "real"].map((name) => jobs.map((job) => job[name]));
      expect(jStat.corrcoeff(...waits)).toBeGreaterThan(0.8);
    },
    SLOW,
  );

  test(
    "and no other file",
    async () => {
      const { values, notes } = await run("simulate", await open(`${SCENARIOS}/base/sacct.txt.gz`));
      expectWithin(values.recordedMeanWait, 895, 0.001, "the recorded wait");
      expectWithin(values.meanWait, 895, 0.35, "the mean wait");
      expect(notes.join()).toContain("only a rough match");
    },
    SLOW,
  );
});

// Slurm 22.05 ran a synthetic workload on these clusters. Both have node features and weights, and
// billing weights. The first has jobs in several partitions.
test.each([
  ["partition-preemption", 172, 0.1],
  ["qos-preemption", 51, 0.2],
])(
  "our own recording %s is repeated",
  async (name, preemptions, error) => {
    const log = await open(`${import.meta.dirname}/fixtures/${name}`);
    expect(log.where("status == 'preempted'").count).toBe(preemptions);
    const { values, notes } = await run("simulate", log);
    expectWithin(values.meanWait, values.recordedMeanWait, error, "the mean wait");
    expect(values.correlation).toBeGreaterThan(0.8);
    const [, least, most] = /preempts (\d+) to (\d+) times/.exec(notes.join());
    expectWithin((Number(least) + Number(most)) / 2, preemptions, 0.35, "the preemptions");
  },
  SLOW,
);

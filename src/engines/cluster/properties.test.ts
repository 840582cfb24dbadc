import { groups, sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clusterIn, dateAt, replayOn, slurmLog } from "../../testing/clusters";
import { cells, run, SEEDED } from "../../testing/traces";
import { MILLI } from "./nodes";
import { easyOnNodes, fcfsOnNodes } from "./policies/easy";
import { slurm } from "./policies/slurm";
import { clusterSimulation } from "./simulation";

const FEW = { ...SEEDED, numRuns: 25, endOnFailure: true };
const WORKS = { from: 2000, to: 2600 };
const TEXTS = [
  `PriorityWeightAge=100
PriorityWeightFairshare=100
PriorityWeightQOS=50
NodeName=c[1-2] CPUs=8 RealMemory=1000
NodeName=g1 CPUs=4 RealMemory=500 Gres=gpu:a100:2
NodeName=g2 CPUs=6 RealMemory=800 Gres=gpu:v100:3
PartitionName=main Nodes=ALL
PartitionName=first Nodes=c2,g1 PriorityTier=2`,
  "Name|Priority|MaxJobsPU|MaxTRESPU\nnormal|1|3|\nhigh|2||gres/gpu=2\n",
  "Account|User|ParentName|Share|GrpTRES\nlab||root|1|cpu=14\nart||root|2|\n",
  `ReservationName=works StartTime=${dateAt(WORKS.from)} EndTime=${dateAt(WORKS.to)} Nodes=c1`,
];
const OPTIONS = { load: 1, tau: 10, slack: 10, seed: 1, correction: "steps", classes: "user" };

const anyJobs = fc
  .array(
    fc
      .record({
        submit: fc.nat(1500),
        runtime: fc.integer({ min: 1, max: 900 }),
        limit: fc.constantFrom(15, 20, 60),
        nodes: fc.constantFrom(1, 1, 2),
        cpus: fc.integer({ min: 1, max: 6 }),
        memory: fc.constantFrom(10, 300, 600),
        gpus: fc.constantFrom(0, 0, 1, 2),
        model: fc.constantFrom(undefined, undefined, "a100", "v100"),
        user: fc.constantFrom("ann", "bo"),
        account: fc.constantFrom("lab", "art"),
        qos: fc.constantFrom("normal", "high"),
        partition: fc.constantFrom("main", "main", "first"),
        wait: fc.nat(5000),
      })
      .map((job) => ({ ...job, cpus: job.cpus * job.nodes, gpus: job.gpus * job.nodes })),
    { minLength: 15, maxLength: 40 },
  )
  .map((jobs) => [{ cpus: 1, gpus: 0, submit: 0 }, ...jobs.sort((a, b) => a.submit - b.submit)]);

/** For each start, the jobs that are running then. */
async function momentsOf(jobs, scheduler, changes) {
  const [{ jobs: log }, cluster] = [await slurmLog(jobs), await clusterIn(...TEXTS)];
  const options = { ...OPTIONS, estimate: "requested", cluster, changes, replays: 1 };
  const policy = (machine, context) => scheduler(machine, context, options);
  const { site, kept, rows, replays } = clusterSimulation(log, options, policy);
  const { start, runtime, shares } = replays[0].outcome;
  const zero = log.values("submit")[0];
  const ran = Array.from(kept, (job, i) => ({
    ...jobs[rows[i]],
    from: start[job] - zero,
    to: start[job] + runtime[job] - zero,
    shares: shares[job],
  }));
  for (const { from, submit } of ran) expect(from).toBeGreaterThanOrEqual(submit);
  const moments = ran.map((job) => ran.filter(({ from, to }) => from <= job.from && job.from < to));
  return { nodes: site.nodes, ran, moments };
}

describe.each([
  ["slurm", slurm, undefined],
  ["slurm with preemption", slurm, "PreemptType=preempt/partition_prio PreemptMode=REQUEUE"],
  ["easy", easyOnNodes, undefined],
  ["fcfs", fcfsOnNodes, undefined],
])("under %s", (name, scheduler, changes) => {
  test("no node is over-committed or used while reserved, and a job gets all it asks for", () =>
    fc.assert(
      fc.asyncProperty(anyJobs, async (jobs) => {
        const { nodes, ran, moments } = await momentsOf(jobs, scheduler, changes);
        for (const running of moments) {
          const held = running.flatMap(({ shares }) => shares);
          for (const [node, own] of groups(held, ({ node }) => node))
            for (const amount of ["cpus", "memory", "gpus"])
              expect(sum(own, (share) => share[amount])).toBeLessThanOrEqual(nodes[amount][node]);
          const devices = held.flatMap((share) => share.devices);
          expect(new Set(devices).size).toBe(devices.length);
        }
        for (const { shares, cpus, gpus, model, from, to } of ran) {
          const devices = shares.flatMap((share) => share.devices);
          expect([sum(shares, (share) => share.cpus) / MILLI, devices.length]).toEqual([
            cpus,
            gpus,
          ]);
          if (model) for (const device of devices) expect(nodes.models[device]).toBe(model);
          if (shares.some(({ node }) => nodes.names[node] === "c1"))
            expect(to <= WORKS.from || from >= WORKS.to).toBe(true);
        }
      }),
      FEW,
    ));

  test("no limit is passed", () =>
    fc.assert(
      fc.asyncProperty(anyJobs, async (jobs) => {
        for (const running of (await momentsOf(jobs, scheduler, changes)).moments) {
          const ofLab = running.filter(({ account = "lab" }) => account === "lab");
          expect(sum(ofLab, ({ cpus }) => cpus)).toBeLessThanOrEqual(14);
          for (const [, own] of groups(running, ({ user = "ann" }) => user)) {
            const high = own.filter(({ qos }) => qos === "high");
            expect(own.length - high.length).toBeLessThanOrEqual(3);
            expect(sum(high, ({ gpus }) => gpus)).toBeLessThanOrEqual(2);
          }
        }
      }),
      FEW,
    ));

  const replayOf = (jobs) => replayOn(TEXTS, jobs, { policy: name.split(" ")[0], changes });
  const waitsOf = async (jobs) => (await replayOf(jobs)).waits;

  test("no recorded start or host leaks into a decision", () =>
    fc.assert(
      fc.asyncProperty(anyJobs, async (jobs) => {
        const otherwise = jobs.map((job, i) => ({ ...job, wait: 37 * i, hosts: "c2" }));
        expect(await waitsOf(otherwise)).toEqual(await waitsOf(jobs));
      }),
      { ...FEW, numRuns: 10 },
    ));

  test("no run time is known before the job has ended", () =>
    fc.assert(
      fc.asyncProperty(anyJobs, async (jobs) => {
        const [shorter, longer] = [800, 900].map((runtime) =>
          jobs.map((job, i) => (i % 3 === 0 ? { ...job, runtime, limit: 20 } : job)),
        );
        async function decisionsBefore800(some) {
          const { onNodes, simulated } = (await replayOf(some)).model;
          const { jobs, times, codes, names } = onNodes.reasons;
          const all = Array.from(times, (time, i) => [time, jobs[i], names[codes[i]]]);
          return all.filter(([time]) => time < simulated.submit[0] + 800);
        }
        expect(await decisionsBefore800(longer)).toEqual(await decisionsBefore800(shorter));
      }),
      { ...FEW, numRuns: 10 },
    ));
});

test.each([{ policy: "fcfs" }, { policy: "easy" }, { policy: "sjbf", estimate: "exact" }])(
  "one node under $policy gives the waits of one pool",
  (parameters) =>
    fc.assert(
      fc.asyncProperty(anyJobs, async (some) => {
        // As in pyss, a pool takes a moment's events one by one, so these jobs have no ties.
        const jobs = some.slice(1).map(({ submit, runtime, limit, cpus, user }, i) => ({
          submit: 1000 * submit + i,
          runtime: 1000 * runtime + 41 * i,
          limit: 1000 * limit + 30,
          cpus,
          user,
        }));
        const node = "NodeName=n1 CPUs=16\nPartitionName=main Nodes=n1";
        const pooled = await slurmLog(jobs);
        await run(pooled, "simulate", { ...parameters, processors: 16 });
        const { waits } = await replayOn(node, jobs, parameters);
        expect(waits).toEqual(cells(pooled.jobs, "simulatedWait"));
      }),
      FEW,
    ),
);

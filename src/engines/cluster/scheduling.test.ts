import { describe, expect, test } from "vitest";
import { clusterIn, dateAt, replayOn, slurmLog } from "../../testing/clusters";
import { cells, run } from "../../testing/traces";
import { reasonsOf } from "./reasons";

const site = (nodes, more = "") => `NodeName=${nodes}\nPartitionName=main Nodes=ALL\n${more}\n`;
const ONE_NODE = "n1 CPUs=4 RealMemory=1000";
const PRIORITY = "PriorityType=priority/multifactor\nPriorityCalcPeriod=1\n";

/** Waits in tens of minutes, which leaves out the seconds that Slurm takes to react. */
const waitsOn = async (...args) =>
  (await replayOn(...args)).waits.map((wait) => (wait === null ? null : Math.round(wait / 600)));

/** A job that fills the node for ten minutes, and others of its size that arrive in turn. */
const behindOne = (...jobs) => [{}, ...jobs].map((job, i) => ({ cpus: 4, submit: 10 * i, ...job }));

describe.each(["slurm", "easy", "fcfs"])("placement under %s", (policy) => {
  const waits = (texts, jobs) => waitsOn(texts, jobs, { policy });

  test("counts cores, memory and GPUs", async () => {
    const cluster = site(`${ONE_NODE} Gres=gpu:2`);
    for (const [half, more] of [
      [{ cpus: 2 }, { cpus: 3 }],
      [{ memory: 500 }, { memory: 501 }],
      [{ gpus: 1 }, { gpus: 2 }],
    ]) {
      expect(await waits(cluster, [half, half])).toEqual([0, 0]);
      expect(await waits(cluster, [half, more])).toEqual([0, 1]);
    }
  });

  test("keeps to GPU models and features", async () => {
    const cluster = site(
      "a CPUs=4 Gres=gpu:a100:1 Features=new\nNodeName=v CPUs=4 Gres=gpu:v100:1",
    );
    const twice = (job) => waits(cluster, [job, job]);
    expect(await twice({ gpus: 1 })).toEqual([0, 0]);
    expect(await twice({ gpus: 1, model: "v100" })).toEqual([0, 1]);
    expect(await twice({ cpus: 4, constraint: "new" })).toEqual([0, 1]);
  });

  test("shares the nodes of overlapping partitions", async () => {
    const cluster = site("n[1-2] CPUs=4", "PartitionName=debug Nodes=n2");
    const jobs = [
      { nodes: 2, cpus: 8 },
      { partition: "debug", submit: 60 },
    ];
    expect(await waits(cluster, jobs)).toEqual([0, 1]);
  });

  test("reports a job that fits nowhere, which blocks nothing", async () => {
    const { waits, notes } = await replayOn(site(ONE_NODE), [{ gpus: 1 }, {}], { policy });
    expect(waits[0]).toBeNull();
    expect(waits[1]).toBeLessThan(5);
    expect(notes.join()).toMatch(/1 job.*no partition that it names has nodes that can hold it/);
  });

  test("starts no job that would run into a reservation, except its own", async () => {
    const works = `ReservationName=works StartTime=${dateAt(900)} EndTime=${dateAt(3000)} Nodes=n1`;
    const jobs = [{}, { submit: 1200, reservation: "works" }, { submit: 1200 }];
    expect(await waits([site(ONE_NODE), works], jobs)).toEqual([0, 0, 3]);
    expect(await waits([site(ONE_NODE), works], [{ limit: 20 }])).toEqual([5]);
  });
});

describe("policy=slurm", () => {
  test("backfills only what ends before the first job's turn", async () => {
    const jobs = (limit) => [
      { cpus: 3, runtime: 1800 },
      { cpus: 4, submit: 10 },
      { submit: 20, limit },
    ];
    expect(await waitsOn(site(ONE_NODE), jobs(20))).toEqual([0, 3, 0]);
    expect(await waitsOn(site(ONE_NODE), jobs(40))).toEqual([0, 3, 4]);
    const plain = site(ONE_NODE, "SchedulerType=sched/builtin");
    expect(await waitsOn(plain, jobs(20))).toEqual([0, 3, 4]);
  });

  test("plans with whole nodes, where EASY uses the cores that the first job leaves", async () => {
    const jobs = [{ cpus: 3 }, { cpus: 2, submit: 10 }, { submit: 20, limit: 60 }];
    expect(await waitsOn(site(ONE_NODE), jobs)).toEqual([0, 1, 1]);
    expect(await waitsOn(site(ONE_NODE), jobs, { policy: "easy" })).toEqual([0, 1, 0]);
  });

  test.each([
    ["QOS", "PriorityWeightQOS=100", { qos: "high" }],
    ["fair share", "PriorityWeightFairshare=100", { user: "bo" }],
    ["small size", "PriorityWeightJobSize=100\nPriorityFavorSmall=yes", { cpus: 3 }],
    ["memory", "PriorityWeightTRES=Mem=100", { memory: 900 }],
    ["tier", "PartitionName=first Nodes=n1 PriorityTier=2", { partition: "first" }],
  ])("lets a later job go first for its %s", async (_, setting, favoured) => {
    const qos = "Name|Priority|MaxJobsPU\nnormal|1|\nhigh|9|\n";
    const jobs = behindOne({}, favoured);
    expect(await waitsOn([site(ONE_NODE, PRIORITY + setting), qos], jobs)).toEqual([0, 2, 1]);
    expect(await waitsOn([site(ONE_NODE, PRIORITY), qos], jobs)).toEqual([0, 1, 2]);
  });

  test("passes over a job at its limit, and gives that as the reason", async () => {
    const texts = [site(ONE_NODE), "Name|Priority|MaxJobsPU\nnormal|0|1\n"];
    const { waits, model } = await replayOn(texts, [
      {},
      { submit: 10 },
      { submit: 20, user: "bo" },
    ]);
    expect(waits.map((wait) => Math.round(wait / 600))).toEqual([0, 1, 0]);
    const reasons = reasonsOf(model.onNodes.reasons, 1).map(({ reason }) => reason);
    expect(reasons).toContain("MaxJobsPU=1 of the QOS normal");
    expect(reasons.at(-1)).toBe("Running");
  });

  test("counts an account's limit over the accounts below it", async () => {
    const accounts =
      "Account|User|ParentName|Share|GrpTRES\ntop||root|1|cpu=2\nlab||top|1|\nart||top|1|\n";
    const jobs = [{ cpus: 2 }, { account: "art" }, { account: "other" }];
    expect(await waitsOn([site(ONE_NODE), accounts], jobs)).toEqual([0, 1, 0]);
  });

  test("follows dependencies and array throttles, and not the recorded Eligible", async () => {
    const late = { held: 6000, wait: 6000 };
    const after = [{}, { options: "--dependency=afterok:1", ...late }];
    expect(await waitsOn(site(ONE_NODE), after)).toEqual([0, 1]);
    expect(await waitsOn(site(ONE_NODE), [{}, late])).toEqual([0, 10]);
    const array = [1, 2, 3].map((task) => ({ id: `7_${task}`, options: "--array=1-3%2" }));
    expect(await waitsOn(site(ONE_NODE), array)).toEqual([0, 0, 1]);
  });

  test("starts a job of several partitions in the one that has room", async () => {
    const cluster = `NodeName=n[1-2] CPUs=4\nPartitionName=main Nodes=n1\nPartitionName=spare Nodes=n2\n`;
    expect(await waitsOn(cluster, behindOne({}))).toEqual([0, 1]);
    expect(await waitsOn(cluster, behindOne({ options: "-p main,spare" }))).toEqual([0, 0]);
  });

  test.each([
    ["REQUEUE", [1, 0]],
    ["CANCEL", [0, 0]],
    ["OFF", [0, 5]],
  ])("preempts a lower tier by %s", async (mode, waits) => {
    const more = `PreemptType=preempt/partition_prio\nPreemptMode=${mode}\nPartitionName=first Nodes=n1 PriorityTier=2`;
    const jobs = [
      { cpus: 4, runtime: 3600 },
      { cpus: 4, submit: 600, partition: "first" },
    ];
    expect(await waitsOn(site(ONE_NODE, more), jobs)).toEqual(waits);
  });
});

describe("the default", () => {
  const chosen = async (jobs, given) => {
    const { parameters } = await run(await slurmLog(jobs), "simulate", given);
    return `${parameters.policy} ${parameters.machine}`;
  };

  test("is Slurm on nodes if the log names hosts or a cluster is given", async () => {
    expect(await chosen([{ hosts: "n1" }])).toBe("slurm nodes");
    expect(await chosen([{}], { cluster: await clusterIn(site(ONE_NODE)) })).toBe("slurm nodes");
    expect(await chosen([{}])).toBe("easy auto");
  });

  test("is a pool if its size is given, or the policy runs only there", async () => {
    expect(await chosen([{ hosts: "n1" }], { processors: 4 })).toBe("easy auto");
    expect(await chosen([{ hosts: "n1" }], { policy: "conservative" })).toBe("conservative auto");
  });
});

describe("with no description", () => {
  const tablesOf = async (jobs) => (await run(await slurmLog(jobs), "cluster")).result;
  const rowsOf = ({ tables }, id) => tables.find((table) => table.id === id).rows;

  test("a node is as large as its peak use, or as its like if it was seldom used", async () => {
    const result = await tablesOf([
      { hosts: "r1n1", cpus: 4 },
      { hosts: "r1n1", cpus: 4 },
      { hosts: "r2n1", cpus: 1 },
      { hosts: "g1", cpus: 2, gpus: 2, partition: "gpu" },
    ]);
    expect(rowsOf(result, "nodes")).toMatchObject([
      { NodeName: "g1", CPUs: "2", Gres: "gpu:2" },
      { NodeName: "r1n1,r2n1", CPUs: "8" },
    ]);
    expect(JSON.stringify(result.tables)).toMatch(/inferred/i);
  });

  test("a node that stood empty while two users waited was out of service", async () => {
    const waiting = (user) => ({ hosts: "n1", user, submit: 700, wait: 6500 });
    const jobs = [{ hosts: "n1", cpus: 2, user: "cy" }, waiting("ann"), waiting("bo")];
    expect(rowsOf(await tablesOf(jobs), "outages")).toMatchObject([
      { Nodes: "n1", Start: dateAt(600), End: dateAt(7200) },
    ]);
    const workspace = await slurmLog(jobs);
    await run(workspace, "simulate");
    expect(cells(workspace.jobs, "simulatedWait")[1]).toBeCloseTo(6500, -2);
  });
});

import { range, sum } from "d3-array";
import { randomLogNormal } from "d3-random";
import { DAY, HOUR } from "../src/math/calendar";
import { drawIndex, runningSum, seededRandom } from "../src/math/random";

const JOBS_A_MONTH = 150_000;
const MONTH = 30 * DAY;
/** Between the copies of the month, so that each has as long a queue. */
const DRAINING = 7 * DAY;
const USERS = 400;
const LIMITS = [0.5, 1, 2, 4, 8, 12, 24, 48, 72].map((hours) => hours * HOUR);
/** Each partition's share of the jobs, its nodes' count and cores, and how much of them its jobs ask for. */
const PARTITIONS = {
  cpu: { share: 0.78, nodes: 860, cores: 32, load: 0.97 },
  gpu: { share: 0.17, nodes: 100, cores: 32, load: 0.97 },
  bigmem: { share: 0.05, nodes: 40, cores: 64, load: 0.8 },
};

export const CONFIGURATION = `ClusterName=busy
PriorityType=priority/multifactor
PriorityWeightAge=2000
PriorityWeightFairshare=10000
PriorityWeightJobSize=1000
NodeName=c[001-860] CPUs=32 RealMemory=131072
NodeName=g[001-100] CPUs=32 RealMemory=262144 Gres=gpu:a100:4
NodeName=m[01-40] CPUs=64 RealMemory=1048576
PartitionName=cpu Nodes=c[001-860]
PartitionName=gpu Nodes=g[001-100]
PartitionName=bigmem Nodes=m[01-40]
`;

/** What sacct would print of a generated cluster of 1,000 nodes, without the starts. Users submit in bursts. */
export function busyLog(months) {
  const random = seededRandom(1);
  const spread = randomLogNormal.source(random);
  const pick = (choices) => choices[Math.floor(random() ** 1.5 * choices.length)];
  const activity = runningSum(Float64Array.from(range(USERS), (rank) => 1 / (rank + 5)));
  const jobs = Object.entries(PARTITIONS).flatMap(([partition, { share, nodes, cores, load }]) => {
    const own = [];
    while (own.length < share * JOBS_A_MONTH) {
      const isWide = partition === "cpu" && random() < 0.15;
      const count = isWide ? pick([2, 2, 4, 4, 8, 16, 32]) : 1;
      const gpus = partition === "gpu" ? pick([1, 1, 2, 4]) : 0;
      const cpus = isWide ? count * cores : 8 * gpus || pick([1, 2, 4, 8, 16, 32]);
      const asked = isWide && random() < 0.3 ? 1 : count;
      const memory = cpus * pick(partition === "bigmem" ? [16, 8] : [2, 4, 1]);
      const [user, usual, at] = [drawIndex(activity, random), spread(0, 1)(), MONTH * random()];
      for (const i of range(1 + Math.floor(random() ** 4 * (isWide ? 4 : 40))))
        own.push({
          partition,
          count,
          asked,
          gpus,
          cpus,
          memory,
          user,
          usual,
          at: at + i,
          runtime: usual * spread(0, 0.4)(),
        });
    }
    const scale = (load * nodes * cores * MONTH) / sum(own, (job) => job.cpus * job.runtime);
    return own.map((job) => {
      const limit = LIMITS.find((seconds) => seconds > 2.5 * scale * job.usual) ?? LIMITS.at(-1);
      return { ...job, limit, runtime: Math.ceil(Math.min(limit, scale * job.runtime)) };
    });
  });
  const rows = range(months)
    .flatMap((month) => jobs.map((job) => ({ ...job, at: job.at + month * (MONTH + DRAINING) })))
    .sort((a, b) => a.at - b.at)
    .map(({ partition, count, asked, gpus, cpus, memory, user, at, limit, runtime }, i) => {
      const tres = (nodes) =>
        `cpu=${cpus},mem=${memory}G,node=${nodes}${gpus ? `,gres/gpu=${gpus}` : ""}`;
      const who = `u${user}|a${user % 60}|${partition}`;
      return `${i + 1}|${who}|COMPLETED|${1.7e9 + Math.floor(at)}|${runtime}|${limit / 60}|${tres(asked)}|${tres(count)}`;
    });
  return [
    "JobID|User|Account|Partition|State|Submit|ElapsedRaw|TimelimitRaw|ReqTRES|AllocTRES",
    ...rows,
  ].join("\n");
}

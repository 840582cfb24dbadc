import { max, sum } from "d3-array";
import { readWeights } from "../../../trace/cluster/cells";
import type { Seconds } from "../../../trace/metrics";
import type { Demand } from "../demands";
import { MILLI } from "../nodes";
import type { Site } from "../site";

/** What a job asked for, where that is less than it holds, as for an exclusive one. */
export interface Request {
  cpus: number;
  nodes: number;
}

/** Slurm's multifactor priority. */
export function multifactor(site: Site) {
  const isBasic = site.word("PriorityType").endsWith("basic");
  const [age, fairShare, size, partition, qos] = (
    ["Age", "Fairshare", "JobSize", "Partition", "QOS"] as const
  ).map((name) => (isBasic ? 0 : site.number(`PriorityWeight${name}`)));
  const ofTres = isBasic ? [] : [...(readWeights(site.word("PriorityWeightTRES")) ?? [])];
  const maxAge = site.number("PriorityMaxAge");
  const [nodes, cpus] = [site.nodes.names.length, sum(site.nodes.cpus) / MILLI];
  const priorityOf = (name: string) => Number(site.qos.get(name)?.Priority || 0);
  const topQos = max(site.qos.keys(), priorityOf) || 1;
  const topPartition = max(site.partitions, ({ factor }) => factor) || 1;
  const favoursSmall = site.word("PriorityFavorSmall") === "yes";
  return {
    usesFairShare: fairShare > 0,
    /** Whether priorities change as time passes. */
    drifts: age > 0 || fairShare > 0,
    /** The part that does not change while a job waits. */
    fixedPart(demand: Demand, request: Request): number {
      const share = (request.nodes / nodes + request.cpus / cpus) / 2;
      const { totals, factor } = demand.partition;
      const tres = ofTres.map(([name, weight]) => {
        const amount = name === "cpu" ? request.cpus : (demand.tres.get(name) ?? 0);
        return (weight * amount) / (totals.get(name.split(":")[0]) || Infinity);
      });
      return (
        size * Math.min(1, Math.max(0, favoursSmall ? 1 - share : share)) +
        (partition * factor) / topPartition +
        (qos * priorityOf(demand.qos)) / topQos +
        sum(tres)
      );
    },
    priority: (fixedPart: number, waited: Seconds, fairShareFactor: number) =>
      Math.floor(
        fixedPart + age * (waited >= maxAge ? 1 : waited / maxAge) + fairShare * fairShareFactor,
      ),
  };
}

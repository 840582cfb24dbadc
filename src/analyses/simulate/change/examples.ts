import type { Site } from "../../../engines/cluster/site";
import type { Jobs } from "../../../trace/jobs";
import { busiestPartition, largestNodeIn } from "../on-nodes/changes";

/** One change of each kind, with this cluster's own names, and what each does. */
export function examplesFor(jobs: Jobs, site: Site): [change: string, text: string][] {
  const { accounts, qos } = site.tables;
  const partition = busiestPartition(jobs, site.partitions);
  const node = largestNodeIn(site, partition);
  const account = accounts.find(({ Account, User }) => User && Account !== "root")?.Account;
  const limited = qos.find(({ Name }) => Name === "normal") ?? qos.at(0);
  const weight = (name: "PriorityWeightFairshare" | "PriorityWeightAge") =>
    `${name}=${10 * (site.number(name) || 100)}`;
  const examples = [
    [`add 2 like ${node}`, "Add nodes"],
    [`remove 1 like ${node}`, "Remove nodes"],
    [weight("PriorityWeightFairshare"), "Give fair share more weight"],
    [weight("PriorityWeightAge"), "Give age more weight"],
    account && [`account ${account} Share=100`, "Change an account's share"],
    account && [`account ${account} GrpTRES=cpu=128`, "Limit an account's CPUs"],
    limited && [`qos ${limited.Name} MaxJobsPU=6`, "Limit each user's running jobs"],
    limited && [`qos ${limited.Name} MaxTRESPU=gres/gpu=8`, "Limit each user's GPUs"],
    [`partition ${partition.name} MaxTime=12:00:00`, "Change a partition's time limit"],
  ];
  return examples.filter(Array.isArray) as [string, string][];
}

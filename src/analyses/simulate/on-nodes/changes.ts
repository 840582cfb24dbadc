import { greatest, sum } from "d3-array";
import type { Partition, Site } from "../../../engines/cluster/site";
import { columnsOf, type Table } from "../../../figures/table";
import type { Clock } from "../../../math/calendar";
import { tallyOf } from "../../../query/aggregates";
import type { ConfigurationLine } from "../../../trace/cluster/configuration-lines";
import type { Jobs } from "../../../trace/jobs";

/** Of those that have nodes, the one whose jobs waited longest on average, among those with a twentieth of all waiting. */
export function busiestPartition(jobs: Jobs, partitions: Partition[]): Partition {
  const { codes, texts } = jobs.texts("partition");
  const [counts, waits] = [undefined, jobs.values("wait")].map((weights) =>
    tallyOf(undefined, codes, texts.length, weights),
  );
  const all = sum(waits);
  const scoreOf = ({ name, nodes }: Partition) => {
    const code = texts.indexOf(name);
    return nodes.length === 0 ? -1 : (waits[code] >= all / 20 && waits[code] / counts[code]) || 0;
  };
  return greatest(partitions, scoreOf) ?? partitions[0];
}

/** By its GPUs, and then by its CPUs. */
export function largestNodeIn({ nodes }: Site, partition: Partition): string {
  const node = greatest(
    partition.nodes,
    (a, b) => nodes.gpus[a] - nodes.gpus[b] || nodes.cpus[a] - nodes.cpus[b],
  );
  return nodes.names[node ?? 0];
}

export const linesTable = (lines: ConfigurationLine[], clock: Clock): Table => ({
  id: "configuration",
  title: "The configuration that makes this change",
  hint: "Check each line against your own files. New nodes need slurmctld and slurmd restarted, and other settings scontrol reconfigure",
  clock,
  columns: columnsOf({ where: ["What to do", "text"], line: ["Line", "text"] }),
  rows: lines.map((each) => ({ ...each })),
});

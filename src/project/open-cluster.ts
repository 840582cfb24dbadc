import { importFiles } from "../formats/import";
import { type Cluster, updatedCluster } from "../trace/cluster/tables";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { Dataset } from "./dataset";
import { filesAt, nameOf, type Source } from "./disk";

/** A description that was opened together with job logs becomes theirs. */
export function withClusterOnLogs(traces: Trace[]): Trace[] {
  const described = traces.find(({ info }) => info.cluster);
  if (!described || !traces.some(({ info }) => info.kind === "jobs")) return traces;
  const { cluster, warnings } = described.info;
  return traces.flatMap((trace) => {
    if (trace.info.kind !== "jobs") return trace === described ? [] : trace;
    const info = { ...trace.info, cluster, warnings: [...trace.info.warnings, ...warnings] };
    return { ...trace, info };
  });
}

const EXPECTED =
  "Give slurm.conf, a table of nodes, or what scontrol show, sinfo -N, sacctmgr -P show or sshare -P prints.";

/** The one cluster that some files, folders or datasets describe. Their tables replace those that are `known`. */
export async function openCluster(inputs: (Source | Dataset)[], known?: Cluster) {
  if (inputs.length === 0) return { cluster: known, warnings: [] };
  const sources = inputs.filter((input) => !(input instanceof Dataset)) as Source[];
  const files = (await Promise.all(sources.map(filesAt))).flat();
  const { datasets, problems } = await importFiles(files, { findsCluster: true });
  const vital = problems.filter(({ isVital }) => isVital);
  if (vital.length > 0) throw new InputError(vital.map(({ message }) => message).join("\n"));
  const found = datasets.find(({ trace }) => trace.info.cluster);
  const unused = files.filter((_, i) => !found?.members.some(({ file }) => file === i));
  const opened = inputs.filter((input) => input instanceof Dataset).map(({ info }) => info);
  const [refused] = [
    ...unused.filter(({ isInFolder }) => !isInFolder).map(({ name }) => name),
    ...(found ? [] : sources.map(nameOf)),
    ...opened.filter(({ cluster }) => !cluster).map(({ name }) => name),
  ];
  const cause = problems.find(({ message }) => refused && message.startsWith(refused))?.message;
  if (refused)
    throw new InputError(`${cause ?? `${refused} does not describe a cluster.`} ${EXPECTED}`);
  const all = [...opened, ...(found ? [found.trace.info] : [])];
  return {
    cluster: all.reduce((older, { cluster = {} }) => updatedCluster(older, cluster), known),
    warnings: [
      ...unused.map(({ name }) => `${name} does not describe a cluster, and is not used.`),
      ...(found?.trace.info.warnings ?? []),
    ],
  };
}

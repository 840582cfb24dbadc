import { openCluster } from "../project/open-cluster";
import { Workspace } from "../project/workspace";
import { cells, read, run } from "./traces";

const BEGINS = Date.UTC(2026, 2, 2, 8);
export const dateAt = (seconds) => new Date(BEGINS + 1000 * seconds).toISOString().slice(0, 19);

const HEADER =
  "JobID|User|Account|Partition|QOS|Submit|Eligible|Start|End|TimelimitRaw|State|NNodes|NCPUS|ReqTRES|AllocTRES|NodeList|Constraints|Reservation|SubmitLine";

/** A Slurm export of partial jobs, numbered from 1. Times are seconds, except `limit`, which is minutes. */
export function sacct(jobs) {
  const line = (job, i) => {
    const { id = i + 1, user = "ann", account = "lab", partition = "main", qos = "normal" } = job;
    const { submit = 0, wait = 0, runtime = 600, limit = Math.ceil(runtime / 60) } = job;
    const { nodes = 1, cpus = 1, memory = 1, gpus = 0, model, hosts = "", held = 0 } = job;
    const devices = gpus ? `,gres/gpu=${gpus}${model ? `,gres/gpu:${model}=${gpus}` : ""}` : "";
    const tres = `cpu=${cpus},mem=${memory}M,node=${nodes}${devices}`;
    const times = [0, held, wait, wait + runtime].map((time) => dateAt(submit + time));
    const { constraint = "", reservation = "", options = "" } = job;
    return [id, user, account, partition, qos, ...times, limit, "COMPLETED", nodes, cpus]
      .concat(tres, tres, hosts, constraint, reservation, `sbatch ${options} job.sh`)
      .join("|");
  };
  return `${HEADER}\n${jobs.map(line).join("\n")}\n`;
}

export const openedCluster = (...texts) =>
  openCluster(texts.map((text, i) => new File([text], `file-${i + 1}.txt`)));

export const clusterIn = async (...texts) => (await openedCluster(...texts)).cluster;

export const slurmLog = async (jobs) => new Workspace(await read(sacct(jobs)));

/** One replay of some jobs on the cluster that some texts describe, with the waits in the log's order. */
export async function replayOn(texts, jobs, parameters) {
  const [workspace, cluster] = [await slurmLog(jobs), await clusterIn(...[texts].flat())];
  const { result } = await run(workspace, "simulate", { cluster, replays: 1, ...parameters });
  return { ...result, waits: cells(workspace.jobs, "simulatedWait"), workspace };
}

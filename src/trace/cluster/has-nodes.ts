import type { Jobs } from "../jobs";

/** Whether a log shows enough of one Slurm cluster to be replayed on its nodes with no other file. */
export const hasNodes = (jobs: Jobs) =>
  Boolean(jobs.isFromSlurm) &&
  !jobs.machineSize &&
  jobs.has("hosts") &&
  jobs.texts("cluster").texts.length <= 1;

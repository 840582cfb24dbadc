import { type JobRecord, recordedJobs } from "../schedulers/job-records";
import { type JsonReading, objectsIn } from "../table/json-values";
import type { RawTable } from "../table/raw-table";

const STATUSES = new Map<unknown, JobRecord["status"]>([
  ["Pass", "completed"],
  ["Killed", "cancelled"],
  ["Failed", "failed"],
]);

const textOf = (value: unknown) => String(value ?? "");

/** Microsoft's `cluster_job_log`. A record is a job, which ran as its last attempt did. */
export function phillyLog(table: RawTable): JsonReading {
  return {
    take(job, line) {
      const last = objectsIn(job.attempts).at(-1);
      const hosts = objectsIn(last?.detail);
      const [start, end] = [last?.start_time, last?.end_time].map((time) =>
        textOf(time).replace(/^None$/, ""),
      );
      const record: JobRecord = {
        id: textOf(job.jobid),
        user: textOf(job.user),
        partition: textOf(job.vc),
        submit: textOf(job.submitted_time),
        start,
        end,
        nodes: hosts.length,
        gpus:
          hosts.reduce((sum, { gpus }) => sum + (Array.isArray(gpus) ? gpus.length : 0), 0) || null,
        status: start && !end ? "running" : STATUSES.get(job.status),
      };
      table.addRecord(record, line);
    },
    finish: () => recordedJobs(table, "Philly job log", { family: "philly" }),
  };
}

import { sum } from "d3-array";
import { type JobRecord, recordedJobs } from "../schedulers/job-records";
import { type JsonReading, objectsIn } from "../table/json-values";
import type { RawTable } from "../table/raw-table";
import { listOfHosts } from "../values/host-lists";

const STATUSES = new Map<unknown, JobRecord["status"]>([
  ["Pass", "completed"],
  ["Killed", "cancelled"],
  ["Failed", "failed"],
]);

const textOf = (value: unknown) => String(value ?? "");
const timeOf = (value: unknown) => textOf(value).replace(/^None$/, "");

/** Microsoft's `cluster_job_log`. As its authors have it, a job runs from its first start to its last end. */
export function phillyLog(table: RawTable): JsonReading {
  return {
    take(job, line) {
      const attempts = objectsIn(job.attempts).filter(({ start_time }) => timeOf(start_time));
      const [start, end] = [attempts[0]?.start_time, attempts.at(-1)?.end_time].map(timeOf);
      const hosts =
        attempts.map(({ detail }) => objectsIn(detail)).find(({ length }) => length) ?? [];
      const record: JobRecord = {
        id: textOf(job.jobid),
        user: textOf(job.user),
        partition: textOf(job.vc),
        submit: textOf(job.submitted_time),
        start,
        end,
        nodes: hosts.length,
        gpus: sum(hosts, ({ gpus }) => (Array.isArray(gpus) ? gpus.length : 0)) || null,
        status: start && !end ? "running" : STATUSES.get(job.status),
        hosts: listOfHosts(hosts.map(({ ip }) => textOf(ip))),
        state: textOf(job.status),
      };
      table.addRecord(record, line);
    },
    finish: () => recordedJobs(table, "Philly job log", { family: "philly" }),
  };
}

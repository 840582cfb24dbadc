import type { Input } from "../input";
import { eachLine } from "../lines";
import type { Part } from "../part";
import { inBatches } from "../slice/batches";
import { type RawRecord, RawTable } from "../table/raw-table";
import { sacctJobs } from "./sacct";

/** Each key, and what sacct calls it if we keep it. */
const KEYS: Record<string, string> = {
  JobId: "JobID",
  UserId: "User",
  GroupId: "Group",
  Name: "JobName",
  JobState: "State",
  Partition: "Partition",
  TimeLimit: "TimelimitRaw",
  StartTime: "Start",
  EndTime: "End",
  NodeList: "NodeList",
  NodeCnt: "NNodes",
  ProcCnt: "NCPUS",
  WorkDir: "WorkDir",
  ReservationName: "Reservation",
  Tres: "ReqTRES",
  Gres: "ReqGRES",
  Account: "Account",
  QOS: "QOS",
  WcKey: "WCKey",
  Cluster: "Cluster",
  SubmitTime: "Submit",
  EligibleTime: "Eligible",
  ArrayJobId: "",
  ArrayTaskId: "",
  HetJobId: "",
  HetJobOffset: "",
  DerivedExitCode: "DerivedExitCode",
  ExitCode: "ExitCode",
};
/** Values are unquoted and may hold blanks, so only a known key ends one. */
const KEY = new RegExp(`(?:^| )(${Object.keys(KEYS).join("|")})=`);

/** What Slurm's `jobcomp/filetxt` plugin writes. */
export async function readJobcomp(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const finish = inBatches(input, table, jobsOf);
  await eachLine(
    input,
    () => table.count,
    (text, line) => {
      if (text.trim() === "") return;
      const pieces = text.split(KEY);
      const values: Record<string, string> = {};
      for (let i = 1; i < pieces.length; i += 2) values[pieces[i]] = pieces[i + 1].trim();
      if (!values.JobId || !values.EndTime) {
        table.skip("leftOut", "malformed: no JobId or EndTime", line, text);
        return;
      }
      if (values.ArrayJobId) values.JobId = `${values.ArrayJobId}_${values.ArrayTaskId}`;
      else if (values.HetJobId) values.JobId = `${values.HetJobId}+${values.HetJobOffset}`;
      // A line is written when an attempt ends, and a requeued job is pending again by then.
      if (values.JobState === "PENDING") values.JobState = "REQUEUED";
      const record: RawRecord = {};
      for (const key in values) {
        if (KEYS[key])
          record[KEYS[key]] = /^(User|Group)Id$/.test(key)
            ? values[key].replace(/\(\d+\)$/, "")
            : values[key];
      }
      table.addRecord(record, line);
    },
  );
  return finish();
}

function jobsOf(table: RawTable): Part {
  const part = sacctJobs(table, "Slurm jobcomp");
  // Stored rules know the column of GRES by this name.
  const { reqgres, ...columns } = part.columns;
  return reqgres
    ? { ...part, columns: { ...columns, allocgres: { ...reqgres, label: "GRES" } } }
    : part;
}

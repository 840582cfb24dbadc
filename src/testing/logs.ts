// One small log of each format, for the tests that every reader must pass.

export const lines = (...rows) => `${rows.join("\n")}\n`;

/** 2024-03-25 08:00:00 UTC. */
export const T = 1_711_353_600;

export const SACCT = lines(
  "Cluster|JobID|User|Partition|State|Submit|Start|End|Elapsed|Timelimit|NNodes|NCPUS|ReqCPUS|ReqMem|AllocTRES|TotalCPU|MaxRSS|JobName",
  "oak|41|ida|long|COMPLETED|2024-03-25T08:00:00|2024-03-25T08:00:30|2024-03-26T09:00:30|1-01:00:00|2-00:00:00|2|8|8|4000M|cpu=8,gres/gpu:a100=2,gres/gpu=2,node=2|05:00.500||fold",
  "oak|41.batch|||COMPLETED|2024-03-25T08:00:30|2024-03-25T08:00:30|2024-03-26T09:00:30|1-01:00:00||1|4|4||cpu=4,node=1|00:00.500|1048576|batch",
  "oak|41.0|||COMPLETED|2024-03-25T08:00:31|2024-03-25T08:00:31|2024-03-26T09:00:30|1-00:59:59||2|8|8||cpu=8,node=2|05:00.000|3145728|mpi",
  "oak|42_1|jon|short|TIMEOUT|2024-03-25T09:00:00|2024-03-25T09:10:00|2024-03-25T09:20:00|00:10:00|00:10:00|1|1|1|2G|cpu=1,node=1|09:00.000||scan",
  "oak|43|ida|short|CANCELLED by 1007|2024-03-25T10:00:00|None|2024-03-25T10:05:00|00:00:00|UNLIMITED|1|0|4|1G||00:00:00||oops",
);

export const JOBCOMP = lines(
  "JobId=7 UserId=ida(1001) GroupId=bio(50) Name=two words JobState=FAILED Partition=long TimeLimit=90 StartTime=2024-03-25T08:00:30 EndTime=2024-03-25T08:10:30 NodeList=n1 NodeCnt=1 ProcCnt=6 WorkDir=/home/ida ReservationName= Tres=cpu=6,mem=2G,node=1 Account= QOS=normal WcKey= Cluster=oak SubmitTime=2024-03-25T08:00:00 EligibleTime=2024-03-25T08:00:00 ArrayJobId=5 ArrayTaskId=2 DerivedExitCode=0:0 ExitCode=1:0",
);

export const slurmJson = (number, list) =>
  JSON.stringify(
    {
      meta: { plugin: { type: "openapi" } },
      errors: [],
      jobs: [
        {
          job_id: 9,
          user: "ida",
          state: { current: list("COMPLETED") },
          time: { submission: T, start: T + 30, end: T + 90, elapsed: 60, limit: number(2) },
          tres: { allocated: [{ type: "cpu", name: "", count: 4 }] },
          steps: [
            {
              tasks: { count: 2 },
              tres: { requested: { max: [{ type: "mem", count: 2 ** 20 }] } },
            },
          ],
        },
      ],
    },
    null,
    1,
  );

export const gridEngine = ({ name = "fold", id = 5, task = 0, scale = 1, part = "NONE" } = {}) =>
  [
    ...["long.q", "n1", "bio", "ida", name, id, "sge", 0],
    ...[T, T + 30, T + 90].map((time) => time * scale),
    ...[0, 0, 60, ...Array(17).fill(0), "NONE", "lab", "smp", 4, task, 100, 0, 0],
    ...["-l h_rt=01:00:00,mem=1G", 0, part, 2 ** 21, 0, 0],
  ].join(":");

export const QACCT = lines(
  "=".repeat(62),
  "owner        ida",
  "jobnumber    5",
  "taskid       undefined",
  "qsub_time    Mon Mar 25 08:00:00 2024",
  "start_time   Mon Mar 25 08:00:30 2024",
  "end_time     Mon Mar 25 08:01:30 2024",
  "slots        4",
  "failed       37  : qmaster enforced h_rt, h_cpu, or h_vmem limit",
  "exit_status  137",
  "maxvmem      1.500G",
);

export const PBS = lines(
  "03/25/2024 08:00:00;Q;8.head;queue=long",
  "03/25/2024 08:00:05;L;license;floating license hour:0",
  `03/25/2024 08:01:30;E;8.head;user=ida jobname="a; b" queue=long ctime=${T - 5} qtime=${T} etime=${T + 9} start=${T + 30} exec_host=a/0-3+b/0*2+b/5 Resource_List.walltime=100:00:00 end=${T + 95} Exit_status=0 resources_used.mem=2048kb resources_used.walltime=00:01:00`,
  "03/25/2024 08:02:00;Q;9.head;queue=long",
);

export const LSF = lines(
  `"JOB_NEW" "10.1" ${T} 12`,
  `"JOB_FINISH" "10.1" ${T + 90} 12 1001 0 5 ${T} 0 0 ${T + 30} "ida" "long" "" "" "" "login" "" "" "" "" "f" 1 "a" 2 "4*a" "b" 64 1.0 "say ""hi""" "sim -x\nnext" 7 3 ${Array(17).fill(0).join(" ")} "" "lab" 0 5 "" "" 3 2048 0`,
);

export const CONDOR = lines(
  ...["ClusterId = 6", "ProcId = 1", 'Owner = "ida"', `QDate = ${T}`, "JobStatus = 2"],
  ...[`JobStartDate = ${T + 5}`, `JobCurrentStartDate = ${T + 30}`, `CompletionDate = ${T + 90}`],
  ...["RequestCpus = 4", "RequestMemory = ifThenElse(a, 1, 2)", "JobStatus = 4", "*** Offset = 0"],
  ...["ClusterId = 7", "ProcId = 0", `QDate = ${T + 1}`, "JobStatus = 3", "CompletionDate = 0"],
);

export const GWF = lines(
  "# A grid",
  [3, T, 30, 60, 4, -1, 512, 4, 600, -1, 1, "U7", "G2", -1, "Q1", -1, "here", "there"]
    .concat(Array(11).fill(-1))
    .join("\t"),
);

export const BATSIM_WORKLOAD = JSON.stringify({
  nb_res: 8,
  jobs: [
    { id: "a", subtime: 1.5, res: 4, walltime: 100, profile: "long" },
    { id: "b", subtime: 2, res: 1, profile: "long" },
    { id: "c", subtime: 3, res: 2, profile: "mpi" },
  ],
  profiles: { long: { type: "delay", delay: 120 }, mpi: { type: "ptask", cpu: [1] } },
});

/** A row of Google's task events, at a time in seconds. */
export const taskEvent = (second, job, task, type) =>
  [second * 1e6, "", job, task, "", type, "dXNlcg==", 1, 9, 0.125, 0.25, 0, 0].join();

export const TABLE = [
  ["Job ID", "User", "Submitted", "Started", "Run time (h)", "Cores", "Status", "Lab"],
  ["1", "Zoë", "2024-03-25 08:00:00", "2024-03-25 08:30:00", "1.5", "1024", "completed", "a, b"],
  ["2", "Åsa", "2024-04-03 13:00:00", "2024-04-03 13:00:00", "0.25", "4", "failed", 'the "x" one'],
];

export function delimited(rows, delimiter = ",") {
  const quoted = (cell) =>
    cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return lines(...rows.map((cells) => cells.map(quoted).join(delimiter)));
}

export const SERIES = lines(
  "timestamp,value",
  ...[0, 5, 10, 15].map((minute) => `2024-03-25 08:${`${minute}`.padStart(2, "0")}:00,${minute}.5`),
);

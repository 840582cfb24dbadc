import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { BATSIM_WORKLOAD, GWF, lines, T, taskEvent } from "../../testing/logs";
import { openTrace, read, records, recordsIn, rowsLost, swf } from "../../testing/traces";
import { SWF_FIELDS } from "../swf/layout";

function parquet(columns) {
  const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}

test.each([",", " ", "\t"])("SWF under a row of names, parted by %j", async (delimiter) => {
  const log = swf([{ wait: 5, runtime: 9, processors: 4, status: 1, user: 3 }, { submit: 7 }]);
  const named = lines(SWF_FIELDS.join(" ")) + log;
  expect(await recordsIn(named.replaceAll(" ", delimiter))).toEqual(await recordsIn(log));
});

test("GWF has Unix times and names", async () => {
  const trace = await read(GWF);
  expect(records(trace)).toMatchObject([
    { submit: T, wait: 30, runtime: 60, memory: 2, user: "U7", lastRunSite: "there" },
  ]);
  expect(trace.jobs.clock.origin).toBe(0);
});

test("a Batsim job runs for its delay, up to its walltime", async () => {
  const trace = await read(BATSIM_WORKLOAD);
  expect(records(trace).map(({ runtime }) => runtime)).toEqual([100, 120, undefined]);
  expect(trace.jobs.machineSize).toBe(8);
});

test("Batsim's results go by column names", async () => {
  const results = lines(
    "allocated_resources,job_id,submission_time,requested_number_of_resources,starting_time,execution_time,final_state",
    "7 0-3,a,1.5,5,2,10,COMPLETED_WALLTIME_REACHED",
    ",b,2,9,,,REJECTED",
  );
  expect(await recordsIn(results)).toMatchObject([
    { processors: 5, wait: 0.5, runtime: 10, status: "timeout" },
    { processors: 9, status: "cancelled" },
  ]);
});

test("Google's events join across parts, into a job for each attempt", async () => {
  const events = (...rows) => lines(...rows.map((row) => taskEvent(...row)));
  const first = events([0, 1, 0, 0], [0, 1, 0, 1], [700, 2, 0, 0], [710, 2, 0, 1]);
  const second = events([800, 2, 0, 2], [800, 2, 0, 0], [830, 2, 0, 1], [900, 2, 0, 4]);
  const trace = await openTrace({ second, first });
  expect(
    records(trace).map((job) => [job.id, job.submit, job.wait, job.runtime, job.status]),
  ).toEqual([
    ["1-0", 0, undefined, undefined, "running"],
    ["2-0", 700, 10, 90, "preempted"],
    ["2-0", 800, 30, 70, "completed"],
  ]);
  expect(records(trace)[1]).toMatchObject({ cpuRequest: 0.125, memoryRequest: 0.25 });
  expect(rowsLost(trace)).toBe(0);
});

describe("Alibaba", () => {
  test("a batch task has all its instances' processors, and no wait", async () => {
    const [task] = await recordsIn(lines("M1,10,j_1,1,Terminated,100,160,50,0.3"));
    expect(task).toMatchObject({ id: "j_1/M1", submit: 100, runtime: 60, processors: 5 });
    expect(task).not.toHaveProperty("wait");
  });

  test("a pod may have part of a GPU, never be scheduled, or run on to the end", async () => {
    const pods = lines(
      "name,cpu_milli,memory_mib,num_gpu,gpu_milli,gpu_spec,qos,pod_phase,creation_time,deletion_time,scheduled_time",
      "p0,1500,64,1,250,A|B,LS,Succeeded,0,100,40",
      "p1,1000,64,2,1000,,BE,Pending,5,50,",
      "p2,1000,64,0,0,,BE,Running,6,90,10",
      "p3,1000,64,0,0,,BE,Running,7,100,10",
      "Total,4500,256,3,1250,,,,18,340,60",
    );
    expect((await recordsIn(pods)).map((pod) => [pod.processors, pod.gpus, pod.runtime])).toEqual([
      [1.5, 0.25, 60],
      [1, 2, undefined],
      [1, 0, 80],
      [1, 0, undefined],
    ]);
  });

  test("machine usage is a series for each machine, without the invalid readings", async () => {
    const usage = lines("m_1,10,20,101,,,1,1,1", "m_2,10,30,50,,,1,1,1", "m_1,20,25,40,,,1,1,1");
    expect(
      (await recordsIn(usage)).map((row) => [row.series, row.time, row.mem_util_percent]),
    ).toEqual([
      ["m_1", 10, undefined],
      ["m_1", 20, 40],
      ["m_2", 10, 50],
    ]);
  });
});

test("OpenDC's fragments fold into their tasks", async () => {
  const tasks = parquet({
    ...{ id: [7], submission_time: [BigInt(T * 1000)], duration: [90_000n] },
    ...{ cpu_count: [4], cpu_capacity: [8000], mem_capacity: [2048n] },
  });
  const fragments = parquet({ id: [7, 7], duration: [30_000n, 60_000n], cpu_usage: [8000, 2000] });
  const trace = await openTrace({ fragments, tasks });
  expect(records(trace)).toMatchObject([
    { submit: T, runtime: 90, requestedMemory: 2, cpuTime: 180, meanCpuUsage: 4000 },
  ]);
  expect(records(trace)[0].cpuProfile).toMatch(/^(100 ){16}75( 25){33}$/);
  expect(rowsLost(trace)).toBe(0);
});

test("the Workflow Trace Archive's ids keep every digit", async () => {
  const ids = [2n ** 60n + 1n, 2n ** 60n + 2n];
  const tasks = parquet({
    ...{ id: ids, workflow_id: [1n, 1n], ts_submit: [1500n, 1500n] },
    ...{ wait_time: [-1n, 250n], runtime: [2000n, 10n], resource_amount_requested: [2, 1] },
  });
  expect((await recordsIn(tasks)).map((task) => [task.id, task.submit, task.wait])).toEqual([
    [`${ids[0]}`, 1.5, undefined],
    [`${ids[1]}`, 1.5, 0.25],
  ]);
});

const TIMES = "2024-03-25 08:00:00,2024-03-25 08:00:30,2024-03-25 08:01:30";

test.each([
  [
    "Helios",
    "job_id,user,vc,gpu_num,cpu_num,node_num,state,submit_time,start_time,end_time,duration,queue",
    `1,ida,v,2,4,1,COMPLETED,${TIMES},60,30`,
    { gpus: 2, partition: "v" },
  ],
  [
    "Acme",
    "job_id,user,node_num,gpu_num,cpu_num,type,state,submit_time,start_time,end_time,duration,queue",
    `1,ida,1,2,4,Eval,COMPLETED,${TIMES.replace(/ 08(:\d\d:\d\d)/g, " 16$1+08:00")},90,30`,
    { gpus: 2, type: "Eval" },
  ],
  [
    "PM100",
    "job_id,user_id,job_state,submit_time,start_time,end_time,run_time,time_limit,num_cores_alloc",
    `1,ida,COMPLETED,${TIMES},60,2,4`,
    { requestedTime: 120 },
  ],
  [
    "F-DATA",
    "jid,usr,jnam,exit state,adt,sdt,edt,duration,elpl,cnumr,cnumat",
    `1,ida,fold,completed,${TIMES},60,120,3,4`,
    { name: "fold", requestedTime: 120, requestedProcessors: 3 },
  ],
])("the columns of %s are known", async (format, names, row, particular) => {
  const trace = await read(lines(names, row));
  const job = { id: 1, user: "ida", submit: T, wait: 30, runtime: 60, processors: 4 };
  expect(trace.info.format).toBe(format);
  expect(records(trace)).toMatchObject([{ ...job, status: "completed", ...particular }]);
});

test("a Philly job runs from its first start to its last end", async () => {
  const at = (minute) => `2024-03-25 08:${minute}:00`;
  const detail = [{ gpus: ["0", "1"] }, { gpus: ["0"] }];
  const job = (jobid, ...attempts) => ({ status: "Pass", jobid, submitted_time: at(10), attempts });
  const attempt = (from, to) => ({ start_time: at(from), end_time: to ? at(to) : "None", detail });
  const log = [
    job("a", attempt(11, 21), { start_time: null, end_time: null }, attempt(30, 32)),
    job("b", attempt(12, 15), attempt(40)),
    { ...job("c"), status: "Killed" },
  ];
  expect(await recordsIn(JSON.stringify(log))).toEqual([
    expect.objectContaining({ wait: 60, runtime: 1260, gpus: 3, nodes: 2, status: "completed" }),
    expect.objectContaining({ wait: 120, status: "running" }),
    { id: "c", state: "Killed", submit: T + 600, status: "cancelled" },
  ]);
});

test("Azure's VMs are jobs, and their readings series", async () => {
  const vm = "x".repeat(24);
  expect(await recordsIn(`${vm},sub,dep,300,900,90,5,50,Unkown,2,1.75\n`)).toMatchObject([
    { submit: 300, runtime: 600, processors: 2, requestedMemory: 1792, user: "sub" },
  ]);
  expect(await recordsIn(`300,${vm},1,9,4\n`)).toMatchObject([{ series: vm, mean_cpu_percent: 4 }]);
});

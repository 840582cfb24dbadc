import { Readable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { dataCsv, figureData } from "../../figures/figure-data";
import { tableCsv } from "../../figures/table";
import { open, run as runFromScript } from "../../index";
import { STUDIES } from "../../project/catalogue";
import { allPages } from "../../project/presenting";
import { asInput } from "../../project/recipes";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { busyHost, seriesOf } from "../../testing/series";
import { briefly, TINY } from "../../testing/small-runs";
import { read, run } from "../../testing/traces";

const csvOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n");
const logText = (more = () => ({}), length = 80) =>
  csvOf(
    Array.from({ length }, (_, i) => ({
      id: i + 1,
      submit: 900 * i,
      wait: 0,
      runtime: 600 + 450 * (i % 7),
      processors: 1 + (i % 2),
      user: `u${i % 12}`,
      ...more(i),
    })),
  );
const logWith = async (more, length) => new Workspace(await read(logText(more, length)));
const rowsOf = ({ result }, id) => result.tables.find((table) => table.id === id).rows;
const headline = (made) => rowsOf(made, "findings")[0].finding;
const byId = (id) => STUDIES.find((study) => study.id === id);
const brief = (id, given) => ({ ...briefly(byId(id), TINY), ...given });

const MACHINES = [
  { name: "Old", count: 3, speed: 1, idle: 40, busy: 90, price: 0.03 },
  { name: "New", count: 2, speed: 2, idle: 50, busy: 300, price: 0.07 },
];
const INSTANCES = [{ name: "Ours", cores: 4, price: 0.3 }];

/** Checks that the first chart writes a number of the headline. */
async function expectNumberShown(workspace, made) {
  const [{ figures }] = await allPages(workspace, made);
  const written = figures[0].layers.flatMap(({ marks }) => marks.flatMap(({ text }) => text ?? []));
  const numbers = ` ${headline(made).replace(/[.,]( |$)/g, " ")}`;
  expect(
    written.some((text) => numbers.includes(` ${text} `)),
    `${headline(made)} ${written}`,
  ).toBe(true);
  expect(headline(made)).not.toMatch(/\. |;/);
}

describe.each(STUDIES)("$id", ({ id }) => {
  test("on a bare log, it is a demonstration in its headline, values, figures and tables", async () => {
    const workspace = await logWith();
    const made = await run(workspace, id, brief(id));
    expect(made.result.values.demonstration).toBe(1);
    expect(headline(made)).toMatch(/^Demonstration with (made-up|example) /);
    const [{ figures, tables }] = await allPages(workspace, made);
    for (const { hint } of [...figures, ...tables]) expect(hint).toMatch(/^Demonstration/);
    for (const csv of [...tables.map(tableCsv), [...dataCsv(figureData(figures[0]))].join("")])
      for (const line of csv.trim().split("\n").slice(1))
        expect(line).toContain("Demonstration, not a finding");
    await expectNumberShown(workspace, made);
  });
});

test.each([
  ["multi-resource", {}, (i) => ({ cpuTime: 100 + i })],
  ["gpu-sessions", {}, () => ({ gpus: 0.5 })],
  ["meta-scheduler", {}, undefined, "usage"],
  ["consolidation", { cpuInterference: 0.15, idlePower: 90 }, undefined, "usage"],
  ["carbon", {}, undefined, "intensity"],
  ["cloud-burst", { instances: INSTANCES }],
  ["bag-of-tasks", { instances: INSTANCES, own: 1 }],
  ["makespan", { machines: MACHINES }],
  ["energy-profit", { machines: MACHINES }],
  ["provisioning", { machines: MACHINES }],
  ["partitioning", { speeds: "1, 3", transfer: 0.2 }],
])(
  "%s states a finding once it has its inputs",
  async (id, given, more = undefined, input = undefined) => {
    const workspace = await logWith(more);
    const series = await seriesOf(busyHost(2000));
    const made = await run(workspace, id, brief(id, given), input ? [asInput(series, input)] : []);
    expect(made.result.values.demonstration).toBe(0);
    expect(JSON.stringify(made.result.tables)).not.toMatch(/Demonstration|"synthetic"/);
    await expectNumberShown(workspace, made);
  },
);

test.each([
  ["makespan", { machines: MACHINES, affinity: 0.3 }, "an assumed affinity"],
  ["energy-profit", { machines: [{ name: "Ours", count: 4 }] }, "example power figures"],
  ["cloud-burst", { instances: [{ name: "Standard", cores: 64, price: 0.8 }] }, "example prices"],
  ["gpu-sessions", { arrivals: "poisson" }, "made-up arrivals"],
  ["gpu-sessions", { sessions: "made-up" }, "made-up 3D sessions"],
])("%s with %j is a demonstration with %s", async (id, given, standIn) => {
  const made = await run(await logWith(() => ({ gpus: 1 })), id, brief(id, given));
  expect(headline(made)).toContain(`Demonstration with ${standIn}: `);
});

test("the sample gives no finding, whatever else is given", async () => {
  const made = await run(new Workspace(sampleTrace(400)), "makespan", { machines: MACHINES });
  expect(headline(made)).toMatch(/^Demonstration with synthetic jobs: /);
});

test("every file of a demonstration's figures and tables says what it is", async () => {
  const dataset = await open(new File([logText()], "log.csv"));
  const result = await runFromScript("partitioning", dataset);
  const unmarked = [];
  for await (const { name, content } of result.files()) {
    if (!/\.(svg|tex|txt|csv)$/.test(name) || /^(jobs|paper)\./.test(name)) continue;
    const text = typeof content === "string" ? content : await textOf(Readable.from(content));
    if (!/demonstration, not a finding/i.test(text)) unmarked.push(name);
  }
  expect(unmarked).toEqual([]);
});

describe("what a log records", () => {
  test("idle CPU is that of all the jobs that record it, and a job never counts below zero", async () => {
    const times = [100, 400, "", 900];
    const more = (i) => ({ runtime: 100, processors: 4, cpuTime: times[i] });
    const made = await run(await logWith(more, 4), "multi-resource", { jobs: 2 });
    expect(headline(made)).toBe(
      "Fixed allocations left 25% of the reserved CPU idle, over the 3 jobs that record their use.",
    );
    expect(made.result.values.memoryWaste).toBeNaN();
  });

  test("servers are the cluster's commonest nodes that most jobs fit", async () => {
    const nodes = [
      { NodeName: "login[1-9]", CPUs: "1" },
      { NodeName: "c[1-4]", CPUs: "8" },
      { NodeName: "big", CPUs: "64" },
    ];
    const more = (i) => ({ processors: i === 0 ? 64 : 4, cpuTime: 50 });
    const made = await run(await logWith(more), "multi-resource", { cluster: { nodes } });
    const details = rowsOf(made, "inputs").map(({ detail }) => detail);
    expect(details[0]).toContain("the 79 jobs that ran and record their use and fit one node");
    expect(details.join()).toContain("4 servers with 8 of CPU, like a node in the cluster's");
  });

  test("GPU jobs share by their recorded use", async () => {
    const needed = async (gpuUse) => {
      const more = () => ({ submit: 0, gpus: 1, gpuUse });
      return (await run(await logWith(more, 12), "gpu-sessions")).result.values.gpusNeeded;
    };
    // At 10% each, two or more of four jobs are active 5.2% of the time, and of three 2.8%.
    expect([await needed(0.1), await needed(0.9)]).toEqual([4, 12]);
  });

  test("a log with two GPU jobs needs no more than two GPUs", async () => {
    const made = await run(await logWith((i) => ({ gpus: Number(i < 2) })), "gpu-sessions");
    expect(headline(made)).toContain("2 small GPU jobs without a wait, sharing needs 1 GPU,");
  });

  test("emissions follow recorded energy", async () => {
    const flat = await seriesOf({ load: Array.from({ length: 2000 }, () => 500) });
    const more = (i) => ({ energy: 3.6e6 * (i + 1) });
    const inputs = [asInput(flat, "intensity")];
    const made = await run(await logWith(more, 3), "carbon", { pue: 1, error: 0 }, inputs);
    expect(made.result.values.baselineEmissions).toBeCloseTo(6 * 0.5);
  });

  test("in the cloud a job pays for its memory and GPUs, and needs an instance that has GPUs", async () => {
    const more = (i) => ({ processors: 1, runtime: 3600, gpus: i, requestedMemory: 8192 });
    const costs = async (instance) => {
      const instances = [{ name: "Ours", cores: 8, price: 1, ...instance }];
      const made = await run(await logWith(more, 2), "cloud-burst", { instances, repeats: 1 });
      return rowsOf(made, "suitability").map(({ cost }) => cost);
    };
    expect(await costs({ memory: 32, gpus: 2 })).toEqual([0.25, 0.5]);
    expect(await costs({})).toEqual([0.125]);
  });
});

import { describe, expect, test } from "vitest";
import { open, run } from "../../..";
import { FreeResources, nodesOf } from "../../../engines/cluster/nodes";
import { fragmentMeter, typicalNeeds } from "../../../engines/cluster/packing";
import { DATA } from "../../../testing/reference";

test("fragments are the free GPU capacity that typical jobs cannot use", () => {
  const free = new FreeResources(nodesOf([{ NodeName: "n", CPUs: "4", Gres: "gpu:t4:2" }]));
  free.take([free.shareOf(0, { cpus: 1000, memory: 0, gpus: 700 })]);
  const fragments = (...needs) =>
    fragmentMeter(free, typicalNeeds(needs.map((need) => ({ cpus: 1000, ...need }))))(0);
  expect(fragments({ gpus: 300 })).toBe(0);
  expect(fragments({ gpus: 500 })).toBe(300);
  for (const misfit of [
    { gpus: 2000 },
    { gpus: 0 },
    { gpus: 300, cpus: 4000 },
    { gpus: 300, models: ["a100"] },
  ])
    expect(fragments(misfit)).toBe(1300);
  expect(fragments({ gpus: 500 }, { gpus: 0 })).toBe(800);
});

test("a fraction of a GPU must fit within one device", async () => {
  const log = await open(new Blob(["submit,runtime,processors,gpus\n0,60,1,0.6\n"]));
  const cluster = new Blob(["node,cpus,gpus\nn1,64,8\n"]);
  const result = await run("packing", log, { repeats: 1 }, { inputs: { cluster } });
  expect(result.values.gpuAllocation).toBeCloseTo(0.6);
  expect(Object.keys(await result.figures()).join()).toContain("fragment");
});

describe.skipIf(!DATA)("the allocations that Weng et al. published", () => {
  const folder = `${DATA}/../checks/gpu-packing`;
  const [plain, typed] = [
    `${DATA}/alibaba/openb_pod_list_default.csv`,
    `${folder}/openb_pod_list_gpuspec33.csv.gz`,
  ];
  test.each([
    ["random", 87.47, plain],
    ["best-fit", 93.08, plain],
    ["fragmentation", 95.39, plain],
    ["random", 86.46, typed],
    ["best-fit", 93.09, typed],
    ["fragmentation", 94.55, typed],
  ])(
    "%s allocates %d percent, within a point",
    async (placement, published, pods) => {
      const inputs = { cluster: `${folder}/openb_node_list_gpu_node.csv` };
      const { values } = await run("packing", await open(pods), { placement }, { inputs });
      expect(Math.abs(100 * values.gpuAllocation - published)).toBeLessThan(1);
    },
    120_000,
  );
});

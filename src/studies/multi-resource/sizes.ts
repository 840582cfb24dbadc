import { max, mean, sum } from "d3-array";
import { gather } from "../../math/order";
import type { Resource } from "../inputs/resources";
import type { Slice } from "../inputs/slice";
import type { Assumptions } from "./declaration";

const TASKS_PER_SERVER = 8;

/** The resources that the log has requests for, with servers as given or else sized to suit. */
export function resourcesOf(slice: Slice, given: Assumptions) {
  const { jobs, rows, cpu, memory, memoryUnit } = slice;
  const largest = (requests: Float64Array) => max(requests) ?? 0;
  const defaultCpu = Math.max(largest(cpu), roundedUp(TASKS_PER_SERVER * (mean(cpu) ?? 0)));
  const other = (
    about: Pick<Resource, "name" | "unit" | "requests"> & {
      parameter: "serverMemory" | "serverGpus";
    },
  ): Resource => ({
    ...about,
    holder: "server",
    capacity:
      given[about.parameter] ??
      Math.max(largest(about.requests), roundedUp((defaultCpu * sum(about.requests)) / sum(cpu))),
  });
  const gpus = gather(jobs.numbers("gpus"), rows).map((each) => each || 0);
  return {
    cpu: {
      name: "CPU",
      holder: "server",
      parameter: "serverCpu",
      unit: "number",
      requests: cpu,
      capacity: given.serverCpu ?? defaultCpu,
    } as Resource,
    memory:
      memory &&
      other({ name: "memory", parameter: "serverMemory", unit: memoryUnit, requests: memory }),
    gpus:
      largest(gpus) > 0
        ? other({ name: "GPUs", parameter: "serverGpus", unit: "number", requests: gpus })
        : undefined,
  };
}

/** To two significant digits. */
function roundedUp(value: number): number {
  const step = 10 ** (Math.floor(Math.log10(value)) - 1);
  return Number((Math.ceil(value / step - 1e-9) * step).toPrecision(2));
}

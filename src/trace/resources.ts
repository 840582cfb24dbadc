/** Something that jobs hold. It sets what a job's size is, and what its use is counted in. */
export interface Resource {
  id: ResourceId;
  /** In a menu. */
  label: string;
  /** The field with how much of it a job holds. */
  size: "processors" | "gpus" | "requestedMemory" | "nodes";
  /** The derived column with that size times the job's hours. */
  hours: "coreHours" | "gpuHours" | "memoryHours" | "nodeHours";
  hoursLabel: string;
  /** One unit of it, and several. */
  one: string;
  many: string;
  /** How much of `size` makes one unit. */
  unitSize: number;
}

export const RESOURCE_IDS = ["cores", "gpus", "memory", "nodes"] as const;
export type ResourceId = (typeof RESOURCE_IDS)[number];

export const RESOURCES: Record<ResourceId, Resource> = {
  cores: {
    id: "cores",
    label: "Cores",
    size: "processors",
    hours: "coreHours",
    hoursLabel: "Core-hours",
    one: "processor",
    many: "processors",
    unitSize: 1,
  },
  gpus: {
    id: "gpus",
    label: "GPUs",
    size: "gpus",
    hours: "gpuHours",
    hoursLabel: "GPU-hours",
    one: "GPU",
    many: "GPUs",
    unitSize: 1,
  },
  memory: {
    id: "memory",
    label: "Memory",
    size: "requestedMemory",
    hours: "memoryHours",
    hoursLabel: "GiB-hours",
    one: "GiB",
    many: "GiB",
    unitSize: 1024,
  },
  nodes: {
    id: "nodes",
    label: "Nodes",
    size: "nodes",
    hours: "nodeHours",
    hoursLabel: "Node-hours",
    one: "node",
    many: "nodes",
    unitSize: 1,
  },
};

export const ALL_RESOURCES = Object.values(RESOURCES);

/** The resource whose size a field holds, if any. */
export const resourceSizedBy = (field: unknown) => ALL_RESOURCES.find(({ size }) => size === field);

/** The wanted resource. Cores are the default, so in a log without them the next one stands in. */
export function resourceOf(jobs: { has(field: string): boolean }, id: ResourceId = "cores") {
  const others = id === "cores" ? [RESOURCES.cores, RESOURCES.gpus, RESOURCES.nodes] : [];
  return others.find(({ size }) => jobs.has(size)) ?? RESOURCES[id];
}

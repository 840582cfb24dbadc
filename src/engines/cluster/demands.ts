import { max, sum } from "d3-array";
import type { Jobs } from "../../trace/jobs";
import { FreeResources, gpusNeeded, MILLI, modelsIn, type Need } from "./nodes";
import { type Shape, unitsOn } from "./placement";
import type { Outage, Partition, Site } from "./site";
import type { SubmitOptions } from "./submit-line";

/** What a job asks of one partition. Jobs that ask the same share one, and so fail together. */
export interface Demand extends Shape {
  partition: Partition;
  qos: string;
  /** The one that it may use, and must. */
  reservation?: Outage;
  /** By Slurm's names, with `jobs` as 1. */
  tres: Map<string, number>;
}

/** The name that stands for a job with no partition, account or user. */
export const UNNAMED = "(none)";

export const textReader = (jobs: Jobs, name: string) => {
  const { codes, texts } = jobs.texts(name);
  return (row: number): string => texts[codes[row]] ?? "";
};

/** Whether features satisfy a constraint such as `a&(b|c)`. Counts and brackets only say how to mix nodes. */
function satisfies(features: string[], constraint: string): boolean {
  let text = constraint
    .replace(
      /\[([^\]]*)\]/g,
      (_, mix: string) => `(${mix.includes("*") ? mix.replaceAll("&", "|") : mix})`,
    )
    .replace(/\*\d+/g, "")
    .replace(/[^&|(),]+/g, (name) => (features.includes(name.trim()) ? "1" : "0"));
  const value = (flat: string) => flat.split("|").some((all) => !all.includes("0"));
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(/\(([^()]*)\)/, (_, flat: string) => (value(flat) ? "1" : "0"));
  }
  return value(text);
}

/** Whether a job's tasks may go on any nodes, and so may be spread unevenly. */
export function looseJobs(jobs: Jobs): (row: number) => boolean {
  const [cpus, nodes, asked, gpus] = jobs.valuesOf("processors", "nodes", "requestedNodes", "gpus");
  return (row) =>
    !(gpus[row] > 0) && nodes[row] > 1 && (asked[row] < nodes[row] || cpus[row] % nodes[row] > 0);
}

/** Gives a function that finds a job's demand on each partition that it names, and that can hold it. */
export function demandReader(jobs: Jobs, site: Site) {
  const [allocated, requested, nodes, gpus, billing] = jobs.valuesOf(
    "processors",
    "requestedProcessors",
    "nodes",
    "gpus",
    "billing",
  );
  const [heldMemory, askedMemory] = jobs.valuesOf("allocatedMemory", "requestedMemory");
  const [partitionOf, qosOf, modelOf, constraintOf, reservationOf] = [
    "partition",
    "qos",
    "requestedGpuModel",
    "constraints",
    "reservation",
  ].map((name) => textReader(jobs, name));
  const isLoose = looseJobs(jobs);
  const empty = new FreeResources(site.nodes);
  const known = new Set(site.nodes.features.flat());
  const partitions = new Map(site.partitions.map((each) => [each.name, each]));
  const reservations = new Map(site.outages.map((each) => [each.name, each]));
  const places = new Map<string, Pick<Shape, "allowed" | "isAllowed">>();
  const demands = new Map<string, Demand | undefined>();

  function placesFor(partition: Partition, row: number, { nodelist, exclude }: SubmitOptions) {
    const constraint = constraintOf(row);
    const only = reservations.get(reservationOf(row))?.nodes ?? [];
    const key = JSON.stringify([
      partition.index,
      constraint,
      nodelist,
      exclude,
      reservationOf(row),
    ]);
    if (!places.has(key)) {
      const [wanted, shunned] = [nodelist, exclude].map((list) => new Set(site.nodesIn(list)));
      // A feature that no node has is one that the description lacks.
      const isBound = constraint.split(/[&|(),[\]*]/).some((name) => known.has(name));
      const allowed = partition.nodes.filter(
        (node) =>
          !shunned.has(node) &&
          (wanted.size < (nodes[row] || 1) || wanted.has(node)) &&
          (only.length === 0 || only.includes(node)) &&
          (!isBound || satisfies(site.nodes.features[node], constraint)),
      );
      const isAllowed = new Uint8Array(site.nodes.names.length);
      for (const node of allowed) isAllowed[node] = 1;
      places.set(key, { allowed, isAllowed });
    }
    return { key, ...(places.get(key) as Pick<Shape, "allowed" | "isAllowed">) };
  }

  function demandOn(partition: Partition, row: number, options: SubmitOptions) {
    const cpus = allocated[row] || requested[row] || 0;
    const memory = heldMemory[row] || askedMemory[row] || 0;
    const [count, devices, model] = [nodes[row] || 1, gpus[row] || 0, modelOf(row)];
    const hasFreeTasks =
      Number(options.ntasks) > 1 && !options.nodes && !options["ntasks-per-node"];
    const mayScatter = devices === 0 && (isLoose(row) || hasFreeTasks);
    const perTask = Number(options["cpus-per-task"]);
    const task = cpus % perTask === 0 ? perTask : 1;
    const { key: where, ...place } = placesFor(partition, row, options);
    const qos = qosOf(row).toLowerCase();
    const key = [
      where,
      cpus,
      memory,
      count,
      devices,
      model,
      mayScatter,
      task,
      qos,
      billing[row],
    ].join();
    if (demands.has(key)) return demands.get(key);

    const cut = (units: number, isRigid: boolean): Shape => {
      const unit: Need = {
        cpus: Math.max(
          1,
          Number.isInteger(cpus)
            ? MILLI * Math.ceil(cpus / units)
            : Math.round((MILLI * cpus) / units),
        ),
        memory: Math.floor(memory / units),
        gpus: gpusNeeded(devices >= 1 ? Math.ceil(devices / units) : devices),
        models: modelsIn(model),
      };
      return { ...place, units, unit, isRigid };
    };
    // If an even share fits too few nodes, the job had nodes of several sizes, or the log has no count of them.
    const shapes = [
      ...(mayScatter ? [] : [cut(count, true)]),
      ...(devices === 0 ? [cut(Math.ceil(cpus / task) || 1, false)] : []),
      ...(devices > 1 && !(nodes[row] > 0)
        ? spreads(devices).map((units) => cut(units, true))
        : []),
    ];
    const shape = shapes.find(
      (each) => sum(each.allowed, (node) => unitsOn(empty, node, each)) >= each.units,
    );
    const tres = new Map([
      ["jobs", 1],
      ["cpu", cpus],
      ["mem", memory],
      ["node", count],
      ["gres/gpu", devices],
      [`gres/gpu:${model.toLowerCase()}`, devices],
    ]);
    tres.set("billing", billingOf(tres, partition, site) ?? (billing[row] || cpus || devices));
    const reservation = reservations.get(reservationOf(row));
    demands.set(key, shape && { ...shape, partition, qos, reservation, tres });
    return demands.get(key);
  }

  /** sacct shows only the partition in which a job ran. */
  function partitionsFor(row: number, options: SubmitOptions): Partition[] {
    const recorded = (partitionOf(row) || UNNAMED).split(",");
    const listed = options.partition?.split(",") ?? [];
    const names = recorded.every((name) => listed.includes(name)) ? listed : recorded;
    return names.flatMap((name) => partitions.get(name.trim()) ?? []);
  }

  return (row: number, options: SubmitOptions) =>
    partitionsFor(row, options).flatMap((each) => demandOn(each, row, options) ?? []);
}

/** The numbers of nodes over which some GPUs divide evenly. */
const spreads = (gpus: number) =>
  Array.from({ length: gpus }, (_, i) => i + 1).filter((count) => gpus % count === 0);

function billingOf(tres: Map<string, number>, { billing }: Partition, site: Site) {
  const charges = [...(billing ?? [])].map(([name, weight]) => weight * (tres.get(name) ?? 0));
  return billing && (site.word("PriorityFlags").includes("max_tres") ? max(charges) : sum(charges));
}

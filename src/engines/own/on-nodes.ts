import { sum } from "d3-array";
import { shortened } from "../../trace/format";
import type { ClusterMachine } from "../cluster/machine";
import { type AmountsByNode, MILLI } from "../cluster/nodes";
import type { ClusterPolicy } from "../cluster/policies/policy";
import type { Option } from "../cluster/workload";
import type { NodeObject } from "./decider";
import { type Choice, OwnQueue } from "./own-queue";

const nodeObjects = (names: string[], { cpus, memory, gpus }: AmountsByNode): NodeObject[] =>
  names.map((name, node) => ({
    name,
    cpus: cpus[node] / MILLI,
    memory: memory[node] < Infinity ? memory[node] : null,
    gpus: gpus[node] / MILLI,
  }));

/** Where a job would run now: in the first of its partitions that has room, on any nodes or on some. */
function placement(machine: ClusterMachine, job: number, nodes?: number[]) {
  for (const option of machine.jobs[job].options) {
    const shares = machine.isLimited(option) ? undefined : machine.place(within(option, nodes));
    if (shares) return { option, shares };
  }
  return undefined;
}

function within(option: Option, nodes?: number[]): Option {
  if (!nodes) return option;
  const allowed = Int32Array.from(new Set(nodes)).filter((node) => option.demand.isAllowed[node]);
  return { ...option, demand: { ...option.demand, allowed } };
}

/** A user's policy on a cluster. A job that it leaves to be placed waits on until its nodes are free. */
export const ownPolicyOnNodes =
  (path: string): ClusterPolicy =>
  (machine, context) => {
    const { nodes } = machine.site;
    const { processors } = context.arrived;
    const numbers = new Map(nodes.names.map((name, node) => [name, node]));
    const queue = new OwnQueue(path, context, {
      processors,
      gpus: sum(nodes.gpus) / MILLI,
      nodes: nodeObjects(nodes.names, nodes),
    });
    const held = (job: number, resource: string) =>
      machine.jobs[job].options[0].demand.tres.get(resource) ?? 0;
    const onNodes = {
      get freeGpus() {
        return sum(machine.free.gpus) / MILLI;
      },
      get nodes() {
        return nodeObjects(nodes.names, machine.free);
      },
      fits(choice: unknown): boolean {
        const job = queue.jobOf(choice);
        return job !== undefined && placement(machine, job) !== undefined;
      },
    };

    function nodesNamed({ job, on }: Choice): number[] | undefined {
      if (on === undefined) return undefined;
      return [on].flat().map((each) => {
        const name = String((each as NodeObject | null)?.name ?? each);
        const node = numbers.get(name);
        if (node === undefined) throw queue.fault(job, `on ${shortened(name)}, which is no node.`);
        return node;
      });
    }

    /** Whether it started any job. */
    function ask(): boolean {
      let free = sum(machine.free.cpus) / MILLI;
      const { version } = machine;
      for (const choice of queue.ask(machine.now, free, onNodes)) {
        const { job } = choice;
        const named = nodesNamed(choice);
        const width = held(job, "cpu");
        if (width > free + 1 / MILLI) throw queue.overCommitted(job, width, free);
        const placed = placement(machine, job, named);
        if (placed) {
          machine.start(placed.option, placed.shares);
          queue.started(job, machine.now + machine.lengthOf(placed.option));
          free -= width;
        } else if (named) {
          const names = shortened(named.map((node) => nodes.names[node]).join(", "));
          throw queue.fault(job, `on ${names}, where it does not fit or may not run now.`);
        } else if (!machine.jobs[job].options.some((option) => machine.isLimited(option)))
          machine.note(job, "Unplaced");
      }
      return machine.version !== version;
    }

    return {
      learners: [context.planner],
      submitted(job) {
        machine.length[job] = context.planner.forecast(job, machine.now).point;
      },
      queued(job) {
        machine.note(job, "Policy");
        const estimate = machine.lengthOf(machine.jobs[job].options[0]);
        queue.add(job, held(job, "cpu"), estimate, held(job, "gres/gpu"));
      },
      extended: ({ option, plannedEnd }) => queue.extended(option.job, plannedEnd),
      released: ({ option }) => queue.remove(option.job),
      dropped(job) {
        context.planner.forget(job);
        queue.remove(job);
      },
      pass(hasChanged) {
        if (hasChanged && (queue.hasChanges || !queue.isEmpty)) while (ask() && !queue.isEmpty);
        return Infinity;
      },
      stalled: () => (queue.isEmpty ? undefined : queue.stalled()),
      close: () => queue.close(),
    };
  };

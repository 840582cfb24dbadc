import fc from "fast-check";

/** Every list of this length of whole numbers below `options`. */
export const choices = (length, options) =>
  Array.from({ length: options ** length }, (_, code) =>
    Array.from({ length }, (_, place) => Math.floor(code / options ** place) % options),
  );

/** Every schedule of a small bag: how many tasks of each type go to each machine type, and the makespan. */
export function schedulesOf({ tasks, machines, times }) {
  const [taskTypes, machineTypes] = [tasks, machines].map((counts) =>
    counts.flatMap((count, type) => new Array(count).fill(type)),
  );
  return choices(taskTypes.length, machineTypes.length).map((places) => {
    const loads = machineTypes.map(() => 0);
    const amounts = tasks.map(() => machines.map(() => 0));
    for (const [task, machine] of places.entries()) {
      loads[machine] += times[taskTypes[task]][machineTypes[machine]];
      amounts[taskTypes[task]][machineTypes[machine]]++;
    }
    return { amounts, makespan: Math.max(...loads) };
  });
}

const upTo = (max) => fc.integer({ min: 1, max });
const pairOf = (arbitrary) => fc.tuple(arbitrary, arbitrary);

export const anyBag = fc.record({
  tasks: pairOf(upTo(3)),
  machines: fc.constantFrom([1, 1], [1, 2], [2, 1]),
  times: pairOf(pairOf(upTo(9))),
});

export const WORKED_BAG = {
  tasks: [4, 3],
  machines: [1, 2],
  times: [
    [2, 6],
    [3, 4],
  ],
};

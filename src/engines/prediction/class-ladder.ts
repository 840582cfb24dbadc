import { groupingOf } from "../../trace/classes";
import { isField } from "../../trace/fields";
import { groupingFields, partsOf } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";

/** The parts of a grouping that the log has. An unknown name is kept, so that it causes an error later. */
export function usableParts(jobs: Jobs, classes: string): string[] {
  const isUsable = (part: string) =>
    groupingFields(part).every((field) => jobs.has(field) || !(isField(field) || jobs.find(field)));
  return partsOf(classes).filter((part) => part !== "" && isUsable(part));
}

/**
 * Returns a function that gives the state of each of a job's classes, from "all jobs" to the
 * narrowest.
 */
export function classLadder<State>(jobs: Jobs, classes: string, make: () => State) {
  const parts = usableParts(jobs, classes);
  const rungs = parts.map((_, i) => ({
    codes: groupingOf(jobs, parts.slice(0, i + 1).join("+")).column.codes,
    states: new Map<number, State>(),
  }));
  const root = make();
  return (job: number): State[] => {
    const ladder = [root];
    for (const { codes, states } of rungs) {
      if (codes[job] < 0) break;
      const state = states.get(codes[job]) ?? make();
      states.set(codes[job], state);
      ladder.push(state);
    }
    return ladder;
  };
}

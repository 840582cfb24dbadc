import { namesIn } from "../../trace/expression/parse";
import type { Jobs } from "../../trace/jobs";
import type { Selection } from "../../trace/selection";
import { Selector } from "../../trace/selector";

/** A run's columns go by `label.column` and by `column`. */
export function isOfARun(jobs: Jobs, key: string): boolean {
  return jobs.names().some((name) => name.endsWith(`.${key.split(".").at(-1)}`));
}

/** One trace's selection in another, without the clauses that mean nothing there. */
export function carriedOver({ clauses }: Selection, to: Jobs) {
  // Cluster 3 of one trace is not cluster 3 of another.
  const portable = clauses.filter(
    ({ expression }) => !namesIn(expression).some((name) => isOfARun(to, name)),
  );
  const { selection } = to.memo(to, "carried", () => new Selector(to)).select(portable);
  return { selection, isWhole: selection.clauses.length === clauses.length };
}

import type { Mask } from "../../math/mask";
import { UsageError } from "../../trace/errors";
import { matching } from "../../trace/expression/evaluate";
import { namesIn } from "../../trace/expression/parse";
import type { Jobs } from "../../trace/jobs";
import { Selection } from "../../trace/selection";

/** A run's columns go by `label.column` and by `column`. */
export function isOfARun(jobs: Jobs, key: string): boolean {
  return jobs.names().some((name) => name.endsWith(`.${key.split(".").at(-1)}`));
}

/** One trace's selection in another, without the clauses that mean nothing there. */
export function carriedOver(selection: Selection, to: Jobs) {
  const applied = selection.clauses.filter(
    ({ source }) => selection.ignoring(source) !== selection.mask,
  );
  const masks = applied.flatMap(({ source, expression }): [string, Mask][] => {
    const mask = to.memo(to, `carried ${source}`, () => maskIn(to, expression), expression);
    return mask ? [[source, mask]] : [];
  });
  return { selection: new Selection(new Map(masks)), isWhole: masks.length === applied.length };
}

function maskIn(jobs: Jobs, expression: string): Mask | undefined {
  // Cluster 3 of one trace is not cluster 3 of another.
  if (namesIn(expression).some((name) => isOfARun(jobs, name))) return undefined;
  try {
    return matching(expression, jobs);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

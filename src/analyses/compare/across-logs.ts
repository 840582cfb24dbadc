import { cached } from "../../math/cache";
import type { Selection } from "../../query/selection";
import { Selector } from "../../query/selector";
import type { TextColumn } from "../../trace/columns";
import { namesIn } from "../../trace/expression/parse";
import type { Jobs } from "../../trace/jobs";

/**
 * Whether a column was added by an analysis run. Such a column is named both `label.column` and
 * `column`.
 */
export function isRunColumn(jobs: Jobs, key: string): boolean {
  return jobs.names().some((name) => name.endsWith(`.${key.split(".").at(-1)}`));
}

/**
 * Whether the texts are numbers, or share one prefix before a number, like `user0014` and
 * `user0025`.
 */
const isNumbered = cached(({ texts }: TextColumn): boolean => {
  const stems = texts.map((text) => /^(\D*)[\d.]+$/.exec(text)?.[1].replace(/^-$/, ""));
  return stems.every((stem) => stem !== undefined && stem === stems[0]);
});

/**
 * Extracts of one log have the same time origin, and exports from one site name the same cluster.
 */
function areFromSameSite(a: Jobs, b: Jobs): boolean {
  if (a.clock.origin && a.clock.origin === b.clock.origin) return true;
  const clusters = a.texts("cluster").texts;
  return b.texts("cluster").texts.some((name) => clusters.includes(name));
}

/**
 * Whether each log numbers this field separately, so that user 11 of one is not user 11 of the
 * other.
 */
export function hasLocalNumbering(key: string, a: Jobs, b: Jobs): boolean {
  if (a === b || areFromSameSite(a, b)) return false;
  return [a, b].some((jobs) => {
    const column = jobs.find(key);
    if (column?.kind === "text") return key === "id" || isNumbered(column);
    return column?.unit === "identifier";
  });
}

export function appliesToBothTraces(expression: string, from: Jobs, to: Jobs): boolean {
  return !namesIn(expression).some((name) => hasLocalNumbering(name, from, to));
}

/** Applies one trace's selection to another, dropping the clauses that have no meaning there. */
export function selectionInOtherTrace({ clauses }: Selection, from: Jobs, to: Jobs) {
  // Cluster 3 of one trace is not cluster 3 of another.
  const portable = clauses.filter(
    ({ expression }) =>
      appliesToBothTraces(expression, from, to) &&
      !namesIn(expression).some((name) => isRunColumn(to, name)),
  );
  const { selection } = new Selector(to).select(portable);
  return { selection, isWhole: selection.clauses.length === clauses.length };
}

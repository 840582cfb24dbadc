import { cached } from "../../math/cache";
import type { Jobs } from "../jobs";

export const BLOCK_JOBS = 2 ** 15;

/**
 * Caches an expression's value for each job. A large log is taken a block at a time, each a cached
 * step, so that even an expression of a hundred terms lets a brush in and needs little memory.
 */
export function inBlocks<Values extends Uint8Array | Int8Array | Float64Array>(
  valuesOf: (expression: string, jobs: Jobs) => Values,
) {
  // Trying it on no jobs finds its errors, and ties the array to the columns that it reads.
  const emptyArray = cached((expression: string, jobs: Jobs): Values => {
    const none = valuesOf(expression, jobs.range(0, 0));
    return Reflect.construct(none.constructor, [jobs.count]);
  });
  const fillBlock = cached((values: Values, expression: string, jobs: Jobs, from: number) =>
    values.set(valuesOf(expression, jobs.range(from, from + BLOCK_JOBS)), from),
  );
  return cached((expression: string, jobs: Jobs): Values => {
    if (jobs.count <= BLOCK_JOBS) return valuesOf(expression, jobs);
    const values = emptyArray(expression, jobs);
    for (let from = 0; from < jobs.count; from += BLOCK_JOBS)
      fillBlock(values, expression, jobs, from);
    return values;
  });
}

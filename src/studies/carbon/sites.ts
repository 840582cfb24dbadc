import { least, range } from "d3-array";
import { cleanestWindow, gramsOf, type Region, type Task } from "./shifting";

const MOST_SUBSETS = 10_000;

/**
 * Each task's emissions in each region with unlimited capacity, at the start that the forecast
 * favours.
 */
export function leastGrams(tasks: Task[], regions: Region[], slack: number): Float64Array[] {
  return regions.map((region) =>
    Float64Array.from(tasks, (task) => {
      const pieces = cleanestWindow(
        [[task.submit, Infinity]],
        task.runtime,
        task.submit + slack,
        region.forecast,
      );
      return gramsOf(task, region, pieces ?? []);
    }),
  );
}

/** Total emissions with each task in its best region, among home (index 0) and these sites. */
export function totalWith(grams: Float64Array[], sites: number[]): number {
  let total = 0;
  for (let task = 0; task < grams[0].length; task++) {
    let best = grams[0][task];
    for (const site of sites) best = Math.min(best, grams[site][task]);
    total += best;
  }
  return total;
}

const subsetsOf = (all: number[], size: number): number[][] =>
  size === 0
    ? [[]]
    : all
        .slice(0, all.length - size + 1)
        .flatMap((first, i) =>
          subsetsOf(all.slice(i + 1), size - 1).map((rest) => [first, ...rest]),
        );

/** Repeatedly adds the site that saves most, which achieves at least 1 − 1/e of the best saving. */
export function greedySites(grams: Float64Array[], count: number): number[] {
  const sites: number[] = [];
  while (sites.length < count) {
    const others = range(1, grams.length).filter((site) => !sites.includes(site));
    sites.push(least(others, (site) => totalWith(grams, [...sites, site])) ?? others[0]);
  }
  return sites;
}

/**
 * Tries every subset if there are few, and is greedy otherwise. `count` must not exceed the regions
 * besides home.
 */
export function bestSites(grams: Float64Array[], count: number) {
  const others = range(1, grams.length);
  const subsets = range(count).reduce((product, i) => (product * (others.length - i)) / (i + 1), 1);
  const isExact = subsets <= MOST_SUBSETS;
  const sites = isExact
    ? (least(subsetsOf(others, count), (each) => totalWith(grams, each)) ?? [])
    : greedySites(grams, count);
  return { sites, isExact, grams: totalWith(grams, sites) };
}

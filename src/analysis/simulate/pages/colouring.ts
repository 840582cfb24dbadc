import { binsOf } from "../../../math/bins";
import { both, type Mask } from "../../../math/mask";
import { gather } from "../../../math/order";
import { knownValues, quantile } from "../../../math/statistics";
import { formatRange } from "../../../result/format";
import type { Jobs } from "../../../trace/jobs";
import { versionOf } from "../../../trace/version";
import { categoryShades, type Split, splitBy } from "../../charts/categories";
import { isCategory } from "../../charts/dimensions";
import { type Shade, shadesWithin } from "../../charts/shades";
import type { Charted } from "./compared";

/** Blue, sky blue, green, orange and vermilion: from cool to warm. */
const RAMP = [1, 4, 2, 0, 5];

/** A Gantt chart's layers: the selection, or within that the classes of a column. */
export function shadesOf({ name, jobs, rows, selected }: Charted, column?: string): Shade[] {
  if (!column || !jobs.has(column)) return shadesWithin(selected);
  // A run's column, when named without its run, is each chart's own.
  const own = jobs.find(`${name}.${column}`) ? `${name}.${column}` : column;
  const isClass = isCategory(jobs, own);
  const split = isClass ? splitBy(jobs, own) : inRanges(jobs, own, column);
  const shades = jobs.memo(
    rows,
    `shades of ${name}`,
    () => categoryShades({ ...split, categoryOf: gather(split.categoryOf, rows) }),
    versionOf(split),
  );
  if (!selected) return shades;
  return [
    { name: "Not selected", colour: "all" },
    ...shades.map((shade) => ({ ...shade, mask: both(shade.mask as Mask, selected) })),
  ];
}

/** A measure in up to five ranges, which hold about equally many of the values of `peer`. */
function inRanges(jobs: Jobs, field: string, peer: string): Split {
  const [values, unit] = [jobs.numbers(field), jobs.unit(field)];
  const cuts = jobs.memo(jobs.numbers(peer), "fifths", () => {
    const known = knownValues(jobs.numbers(peer));
    const least = quantile(known, 0);
    const above = known.filter((value) => value > least);
    const rounded = (value: number) => (unit === "time" ? value : Number(value.toPrecision(2)));
    // Where most values are the least, as waits of zero are, the ranges divide the rest.
    const shares = above.length < 0.8 * known.length ? [0, 0.25, 0.5, 0.75] : [0.2, 0.4, 0.6, 0.8];
    return [...new Set(shares.map((share) => rounded(quantile(above, share))))].filter(
      (cut) => cut > least,
    );
  });
  function make(): Split {
    const edges = [-Infinity, ...cuts, Infinity];
    const categories = edges.slice(1).map((to, i) => ({
      name: rangeName(edges[i], to),
      colour: RAMP[Math.round((i * (RAMP.length - 1)) / (cuts.length || 1))],
    }));
    const categoryOf = binsOf(values, edges).map((bin) => (bin < 0 ? categories.length : bin));
    const unknown = categoryOf.includes(categories.length)
      ? [{ name: "Not known", colour: "all" as const }]
      : [];
    return { label: jobs.label(field), categories: [...categories, ...unknown], categoryOf };
  }
  function rangeName(from: number, to: number): string {
    if (cuts.length === 0) return "All";
    if (unit === "identifier" && cuts.join() === "1") return from === 1 ? "Yes" : "No";
    return formatRange(from, to, unit, jobs.clock);
  }
  return jobs.memo(values, "ranges", make, cuts.join());
}

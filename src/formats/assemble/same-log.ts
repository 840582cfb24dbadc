import { extent } from "d3-array";
import { DAY } from "../../math/calendar";
import { type Cell, cellAt, type NumberColumn } from "../../trace/columns";
import type { Part } from "../part";

const IDS_COMPARED = 2000;
/** A requeue or a rerun reuses an id too, so in a scheduler's log a few clashes prove nothing. */
const MIN_ID_CLASHES = 3;
const MIN_DISTINCT_VALUES = 3;
const YEAR = 365 * DAY;

/** Each group is the parts of one log, in the order given. */
export function groupByLog(
  given: Part[],
  merge: boolean,
  judgedBy: (part: Part) => Part,
): Part[][] {
  const parts = given.map(judgedBy);
  // A part's place in the list is its number, and the latest part of a group is the likeliest to fit.
  let groups: number[][] = [];
  for (const [i, part] of parts.entries()) {
    const fits = (other: number) =>
      (merge && canMerge(parts[other], part)) || areOneLog(parts[other], part);
    const [first = [], ...others] = groups.filter((group) => group.findLast(fits) !== undefined);
    if (first.length === 0) groups.push(first);
    first.push(...others.flat(), i);
    if (others.length > 0) groups = groups.filter((group) => !others.includes(group));
  }
  return groups.map((group) => group.sort((a, b) => a - b).map((i) => given[i]));
}

function canMerge(a: Part, b: Part): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === "jobs") return !(a.log?.join || b.log?.join);
  return a.kind === "series" && a.origin === b.origin && !(a.supplement || b.supplement);
}

/** docs/formats.md gives these rules in words. */
function areOneLog(a: Part, b: Part): boolean {
  if (a.supplement || b.supplement) return !!(a.supplement?.fits(a, b) || b.supplement?.fits(b, a));
  if (!a.log || !b.log || a.log.family !== b.log.family) return false;
  if (a.log.join) return true;
  const bothNamed = a.log.machines.length > 0 && b.log.machines.length > 0;
  if (bothNamed && !share(a.log.machines, b.log.machines)) return false;
  const dated = a.origin === 0 && b.origin === 0;
  if (bothNamed && dated) return true;

  const { same, clashing } = compareIds(a, b);
  if (dated ? clashing >= Math.max(same, MIN_ID_CLASHES) : clashing > 0) return false;
  if (bothNamed || same > 0) return true;
  if (!dated)
    return (a.origin === b.origin && isAlike(a, b) && "id" in a.columns) || followOn(a, b);
  return isAlike(a, b);
}

function share(these: string[], those: string[]): boolean {
  const set = new Set(these);
  return those.some((text) => set.has(text));
}

/** Two of four signs: a user in common, a queue in common, the same columns, and nearness in time. */
function isAlike(a: Part, b: Part): boolean {
  const textsOf = ({ columns }: Part, name: string) =>
    columns[name]?.kind === "text" ? columns[name].texts : [];
  const pairs = ["user", "queue", "partition"]
    .map((name) => [textsOf(a, name), textsOf(b, name)])
    .filter((pair) => pair.every(({ length }) => length > 0));
  const shared = pairs.filter(([these, those]) => share(these, those)).length;
  const wouldShare =
    pairs.length > 1 ||
    pairs.some((pair) => pair.every(({ length }) => length >= MIN_DISTINCT_VALUES));
  if (shared === 0 && wouldShare) return false;
  return shared + Number(a.log?.layout === b.log?.layout) + Number(spacing(a, b).pause < YEAR) >= 2;
}

/** One starts soon after the other ends, as when a log is cut in two and only one part has the header. */
function followOn(a: Part, b: Part): boolean {
  const { pause, shorterSpan } = spacing(a, b);
  return pause >= 0 && pause <= Math.max(DAY, shorterSpan);
}

/** The pause from the last submission of one to the first of the other is negative if they overlap. */
function spacing(...parts: Part[]) {
  const [first, second] = parts
    .map(({ columns }) => extent((columns.submit as NumberColumn).values))
    .map(([min = NaN, max = NaN]) => ({ min, max }))
    .sort((a, b) => a.min - b.min);
  return {
    pause: second.min - first.max,
    shorterSpan: Math.min(first.max - first.min, second.max - second.min),
  };
}

/** Of the ids that both have, how many are the same job in both and how many are not. */
function compareIds(a: Part, b: Part) {
  const [small, large] = a.lines.length < b.lines.length ? [a, b] : [b, a];
  const sampled = new Map<Cell, number>();
  const stride = Math.ceil(small.lines.length / IDS_COMPARED);
  const idOf = (part: Part, row: number) => {
    const id = cellAt(part.columns.id, row);
    return typeof id === "string" && /^[1-9]\d{0,14}$/.test(id) ? Number(id) : id;
  };
  for (let row = 0; row < small.lines.length; row += stride) sampled.set(idOf(small, row), row);
  sampled.delete(null);

  const shift = (large.origin ?? small.origin ?? 0) - (small.origin ?? large.origin ?? 0);
  const [met, matched] = [new Set<number>(), new Set<number>()];
  for (let row = 0; row < large.lines.length && sampled.size > 0; row++) {
    const sameIdRow = sampled.get(idOf(large, row));
    if (sameIdRow === undefined) continue;
    met.add(sameIdRow);
    const agrees = (name: string, offset = 0) => {
      const [one, other] = [
        cellAt(large.columns[name], row),
        cellAt(small.columns[name], sameIdRow),
      ];
      return one === null || other === null || Number(one) + offset === other;
    };
    if (agrees("submit", shift) && agrees("wait") && agrees("runtime")) matched.add(sameIdRow);
  }
  return { same: matched.size, clashing: met.size - matched.size };
}

import { cached } from "../math/cache";
import { ranksOf } from "../math/distribution";
import { type Codes, codesFor, narrowedCodes } from "../math/numbers";
import type { Jobs } from "./jobs";

/** Jobs in numbered groups. */
interface Alike {
  codes: Codes;
  count: number;
}

/** Every job has a group, and `firsts` has the first of each. */
type Groups = Alike & { firsts: Uint32Array };

const OWNERS = ["user", "account", "project", "group"];

/** The field that says whose a job is. */
export const ownerField = (jobs: Jobs) => OWNERS.find((field) => jobs.has(field)) ?? "user";

/** With more pairs of codes than this, they are looked up in a map, and not in a table. */
const MOST_TABULATED = 2 ** 24;

const paired = cached((first: Codes, firstCount: number, second: Codes, secondCount: number) => {
  const pairs = (firstCount + 1) * (secondCount + 1);
  // Both hold a code + 1. Pages of the table that are never written to take no memory.
  const table = pairs <= MOST_TABULATED ? new Int32Array(pairs) : undefined;
  const [map, firsts] = [new Map<number, number>(), [] as number[]];
  const codes = codesFor(Math.min(pairs, first.length), first.length);
  for (let job = 0; job < codes.length; job++) {
    const key = (first[job] + 1) * (secondCount + 1) + second[job] + 1;
    let next = table ? table[key] : map.get(key);
    if (!next) {
      next = firsts.push(job);
      if (table) table[key] = next;
      else map.set(key, next);
    }
    codes[job] = next - 1;
  }
  const count = firsts.length;
  return { codes: narrowedCodes(codes, count), count, firsts: Uint32Array.from(firsts) };
});

/** Groups of the jobs that are together in both. Those with no code, −1, are together too. */
export const alikeInBoth = (first: Alike, second: Alike): Groups =>
  paired(first.codes, first.count, second.codes, second.count);

/** The jobs with equal values of a field. */
const alikeIn = cached((jobs: Jobs, field: string): Alike => {
  if (jobs.find(field)?.kind === "number") {
    const { distinct, places } = ranksOf(jobs.values(field));
    return { codes: places, count: distinct.length };
  }
  const { codes, texts } = jobs.texts(field);
  return { codes, count: texts.length };
});

/** The jobs with equal values of all the fields. */
export function alikeInAll(jobs: Jobs, [field, ...others]: string[]): Groups {
  const [first, second = first, ...rest] = [field, ...others.filter((each) => jobs.has(each))].map(
    (each) => alikeIn(jobs, each),
  );
  return rest.reduce<Groups>(alikeInBoth, alikeInBoth(first, second));
}

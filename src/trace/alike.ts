import { cached } from "../math/cache";
import { ranksOf } from "../math/distribution";
import { type Codes, narrowedCodes } from "../math/numbers";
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

/** Groups of the jobs that are together in both. Those with no code, −1, are together too. */
export const alikeInBoth = cached((first: Codes, second: Codes, secondCount: number): Groups => {
  const [codeOf, firsts] = [new Map<number, number>(), [] as number[]];
  const codes = new Int32Array(first.length);
  // Neighbouring jobs are often alike, which saves the look-up.
  for (let job = 0, lastKey = NaN, code = -1; job < codes.length; job++) {
    const key = first[job] * (secondCount + 1) + second[job];
    if (key !== lastKey) {
      code = codeOf.get(key) ?? firsts.push(job) - 1;
      if (code === codeOf.size) codeOf.set(key, code);
      lastKey = key;
    }
    codes[job] = code;
  }
  const count = firsts.length;
  return { codes: narrowedCodes(codes, count), count, firsts: Uint32Array.from(firsts) };
});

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
export function alikeInAll(jobs: Jobs, [first, ...others]: string[]): Groups {
  const { codes, count } = alikeIn(jobs, first);
  return others
    .filter((field) => jobs.has(field))
    .map((field) => alikeIn(jobs, field))
    .reduce<Groups>(
      (groups, next) => alikeInBoth(groups.codes, next.codes, next.count),
      alikeInBoth(codes, codes, count),
    );
}

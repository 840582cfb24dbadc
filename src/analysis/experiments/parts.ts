import { range } from "d3-array";
import type { RunContext } from "../../result/analysis";
import { formatNumber } from "../../result/format";
import { UsageError } from "../../trace/errors";

const MOST_RUNS = 1000;

export type OnProgress = (share: number) => void;

/** An experiment's finished runs, by number. */
export type Parts<T> = Record<number, T | undefined>;

/** The numbers of the runs that are asked for, of so many. */
export function wantedOf(count: number, only?: string): number[] {
  if (count > MOST_RUNS)
    throw new UsageError(
      `That makes ${formatNumber(count)} runs, and the limit is ${formatNumber(MOST_RUNS)}.`,
    );
  const wanted = only === undefined ? range(count) : [...new Set(only.split(",").map(Number))];
  if (wanted.every((part) => part < count)) return wanted;
  throw new UsageError(`only cannot be ${only}. The runs are numbered from 0 to ${count - 1}.`);
}

/** Makes those of the wanted runs that an earlier model lacks. */
export function partsOf<T>(
  wanted: number[],
  { earlier, onProgress }: RunContext<Parts<T>>,
  make: (part: number, onProgress: OnProgress) => T,
): Parts<T> {
  const parts = wanted.map((part, i) => [
    part,
    earlier?.[part] ?? make(part, (share) => onProgress?.((i + share) / wanted.length)),
  ]);
  return Object.fromEntries(parts);
}

/** For the findings of an experiment that is not whole. */
export function shortfallOf(parts: Parts<unknown>, count: number): string[] {
  const done = Object.keys(parts).length;
  return done < count
    ? [`This is from ${formatNumber(done)} of its ${formatNumber(count)} runs.`]
    : [];
}

import { range } from "d3-array";
import { cached } from "../math/cache";

// The column `hosts` keeps each job's nodes as a list such as `c[01-04,07],gpu1`, once for each
// distinct list. Nothing holds a name for every node of every job.

/** A list that would name more is damaged, and stands for one node of that name. */
const MAX_HOSTS = 100_000;
const ITEM = /(?:[^\s,[]|\[[^\]]*\]?)+/g;
const LAST_BRACKET = /^(.*)\[(\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*)\]([^[]*)$/;

/** A list cut so that each piece's last bracket has one range. */
function piecesOf(list: string): string[] {
  return (list.match(ITEM) ?? []).flatMap((item) => {
    const [, before, ranges, after] = LAST_BRACKET.exec(item) ?? [];
    return ranges?.split(",").map((each) => `${before}[${each}]${after}`) ?? item;
  });
}

function namesIn(piece: string, most = MAX_HOSTS): string[] {
  const [, before, numbers, after] = LAST_BRACKET.exec(piece) ?? [];
  if (!numbers) return [piece];
  const [first, last = first] = numbers.split("-");
  const count = Number(last) - Number(first) + 1;
  if (!(count >= 1 && count <= most)) return [piece];
  const stems = before ? piecesOf(before) : [""];
  const room = most / count / stems.length;
  return stems
    .flatMap((stem) => namesIn(stem, room))
    .flatMap((stem) =>
      range(count).map((i) => stem + `${Number(first) + i}`.padStart(first.length, "0") + after),
    );
}

/** The names in a list, with its ranges expanded, each once. */
export const expandHosts = (list: string) => [
  ...new Set(piecesOf(list).flatMap((piece) => namesIn(piece))),
];

/** A list of these names, with a range wherever their numbers follow each other. */
export function compactHosts(names: string[]): string {
  const ranges: { stem: string; after: string; first: string; last: string }[] = [];
  for (const name of names) {
    const [, stem = name, digits = "", after = ""] = /^(.*\D|)(\d+)(\D*)$/.exec(name) ?? [];
    const open = ranges.at(-1);
    const next = open?.last && `${Number(open.last) + 1}`.padStart(open.first.length, "0");
    if (digits && digits === next && open?.stem === stem && open.after === after)
      open.last = digits;
    else ranges.push({ stem, after, first: digits, last: digits });
  }
  return ranges
    .map(
      ({ stem, after, first, last }) =>
        stem + (first === last ? first : `[${first}-${last}]`) + after,
    )
    .join(",");
}

/** The nodes of some lists, as runs of places in `names`. */
export interface HostIndex {
  /** With `c9` before `c10`. */
  names: string[];
  /** List i has the runs from `starts[i]` up to `starts[i + 1]`, which ascend and do not touch. */
  starts: Uint32Array;
  /** A run has the nodes from its first up to, but not including, its end. */
  firsts: Int32Array;
  ends: Int32Array;
  /** How many nodes each list has. */
  sizes: Int32Array;
}

type Run = [first: number, end: number];

function merged(runs: Run[]): Run[] {
  const all: Run[] = [];
  for (const [first, end] of runs.sort((a, b) => a[0] - b[0])) {
    const last = all.at(-1);
    if (last && first <= last[1]) last[1] = Math.max(last[1], end);
    else all.push([first, end]);
  }
  return all;
}

/** `lists` are the texts of the column `hosts`. */
export const hostIndexOf = cached((lists: string[]): HostIndex => {
  const [pieces, found] = [new Set<string>(), new Set<string>()];
  for (const list of lists) for (const piece of piecesOf(list)) pieces.add(piece);
  for (const piece of pieces) for (const name of namesIn(piece)) found.add(name);
  const names = [...found].sort(new Intl.Collator("en", { numeric: true }).compare);
  const runOf = new Map(names.map((name, place): [string, Run] => [name, [place, place + 1]]));
  const runsOf = new Map<string, Run[]>();
  for (const piece of pieces)
    runsOf.set(piece, merged(namesIn(piece).map((name) => runOf.get(name) as Run)));

  const [starts, sizes] = [new Uint32Array(lists.length + 1), new Int32Array(lists.length)];
  const [firsts, ends]: number[][] = [[], []];
  for (const [i, list] of lists.entries()) {
    for (const [first, end] of merged(
      piecesOf(list).flatMap((each) => runsOf.get(each) as Run[]),
    )) {
      firsts.push(first);
      ends.push(end);
      sizes[i] += end - first;
    }
    starts[i + 1] = firsts.length;
  }
  return { names, starts, firsts: Int32Array.from(firsts), ends: Int32Array.from(ends), sizes };
});

/** Gives a test of whether list i has a node whose name passes. */
export function hasHost(lists: string[], passes: (name: string) => boolean) {
  const { names, starts, firsts, ends } = hostIndexOf(lists);
  const passedBefore = new Int32Array(names.length + 1);
  for (const [i, name] of names.entries()) passedBefore[i + 1] = passedBefore[i] + +passes(name);
  return (list: number) => {
    for (let run = starts[list]; run < starts[list + 1]; run++)
      if (passedBefore[ends[run]] > passedBefore[firsts[run]]) return true;
    return false;
  };
}

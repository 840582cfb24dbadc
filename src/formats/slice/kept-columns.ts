import { type Column, narrowedColumn, numberColumn, pickRows } from "../../trace/columns";
import { RUNTIME_SO_FAR } from "../../trace/fields";

/** What it takes to place a job in time, to weigh it, and to tell its rows from those of others. */
export const ALWAYS_KEPT = [
  "id",
  "submit",
  "wait",
  "runtime",
  RUNTIME_SO_FAR,
  "processors",
  "status",
  "cluster",
];

/** It stands for the dropped columns until repeats are folded, so that rows that differ there still do. */
export const DIGEST = "digest of the rest";

/** Up to this many texts stay listed, used or not, so that classes keep the order of the whole log. */
const MAX_UNUSED_TEXTS = 2 ** 14;

/** Some rows of the columns that are needed. */
export function picked(
  columns: Record<string, Column>,
  rows: Uint32Array,
  isNeeded: (name: string) => boolean,
): Record<string, Column> {
  const kept: Record<string, Column> = {};
  let digests: Int32Array | undefined;
  for (const [name, column] of Object.entries(columns)) {
    if (isNeeded(name))
      kept[name] = narrowedColumn(withFewTexts(pickRows(column, rows), name === "id"));
    else {
      digests ??= new Int32Array(rows.length);
      addToDigests(digests, hashOf(name), withFewTexts(pickRows(column, rows), true));
    }
  }
  return digests ? { ...kept, [DIGEST]: numberColumn("", "number", digests) } : kept;
}

function withFewTexts(column: Column, isAlwaysPruned: boolean): Column {
  if (column.kind === "number" || (!isAlwaysPruned && column.texts.length <= MAX_UNUSED_TEXTS))
    return column;
  const recoded = new Int32Array(column.texts.length).fill(-1);
  for (const code of column.codes) if (code >= 0) recoded[code] = 0;
  const texts: string[] = [];
  for (const [code, text] of column.texts.entries()) {
    // A slice of a string keeps the whole string alive, and this makes a copy.
    if (recoded[code] === 0) recoded[code] = texts.push(` ${text}`.slice(1)) - 1;
  }
  return { ...column, texts, codes: column.codes.map((code) => (code < 0 ? -1 : recoded[code])) };
}

const mixed = (hash: number, more: number) => {
  const product = Math.imul(hash ^ more, 0x2c1b3c6d);
  return product ^ (product >>> 15);
};

function hashOf(text: string, seed = 1): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = mixed(hash, text.charCodeAt(i));
  return hash;
}

/** An unknown cell adds nothing, as a column that a file lacks does. */
function addToDigests(digests: Int32Array, seed: number, column: Column): void {
  if (column.kind === "text") {
    const hashes = Int32Array.from(column.texts, (text) => hashOf(text, seed));
    for (const [row, code] of column.codes.entries()) if (code >= 0) digests[row] += hashes[code];
    return;
  }
  const values = new Float64Array(column.values);
  const words = new Int32Array(values.buffer);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row]))
      digests[row] += mixed(mixed(seed, words[2 * row]), words[2 * row + 1]);
  }
}

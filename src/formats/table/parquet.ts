import { decompress } from "fzstd";
import {
  type Compressors,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { inflate } from "pako";
import { InputError } from "../../trace/errors";
import type { Part } from "../format";
import type { Input } from "../input";
import { interpret } from "../layouts/layouts";
import { checkCount } from "../limits";
import { collect } from "../streams";
import type { RawCell } from "./raw-column";
import { RawTable } from "./raw-table";

const COMPRESSORS: Compressors = {
  GZIP: (bytes) => inflate(bytes),
  ZSTD: (bytes) => decompress(bytes),
};
const PANDAS_INDEX = /^__index_level_\d+__$/;

export async function readParquet(input: Input): Promise<Part> {
  const blob = await collect(input.chunks);
  const table = await tableOf(blob, input).catch((error: Error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `is a Parquet file that cannot be read. Copy it again, or save it with Snappy, gzip or zstd.`,
    );
  });
  return interpret(table);
}

async function tableOf(blob: Blob, input: Input): Promise<RawTable> {
  const file = {
    byteLength: blob.size,
    // A damaged index can give NaN, on which Node aborts.
    slice: (from: number, to = blob.size) =>
      blob.slice(Math.trunc(from) || 0, Math.trunc(to) || 0).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file);
  checkCount(Number(metadata.num_rows), input.limits);
  const fields = parquetSchema(metadata).children;
  const nested = fields
    .filter(({ children }) => children.length > 0)
    .map(({ element }) => element.name);
  const flat = fields
    .map(({ element }) => element)
    .filter(({ name }) => !nested.includes(name) && !PANDAS_INDEX.test(name));
  const { report } = input;
  report.numbered = "record";
  if (nested.length > 0) report.facts.push({ key: "Lists not read", value: nested.join(", ") });

  const columns = flat.map(({ name }) => name);
  const table = new RawTable(input, columns);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[][] = [];
    const onComplete = (read: unknown[][]) => {
      rows = read;
    };
    await parquetRead({
      file,
      metadata,
      columns,
      rowStart,
      rowEnd,
      compressors: COMPRESSORS,
      onComplete,
    });
    for (const row of rows)
      table.addRow(
        row.map((cell, i) => rawCell(cell, flat[i])),
        table.count + 1,
      );
    rowStart = rowEnd;
  }
  return table;
}

function rawCell(cell: unknown, { logical_type: type }: SchemaElement): RawCell {
  if (typeof cell === "bigint")
    return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  if (cell instanceof Date)
    return type?.type === "TIMESTAMP" && type.isAdjustedToUTC ? cell.toJSON() : cell;
  return typeof cell === "number" || cell === null || cell === undefined ? cell : String(cell);
}

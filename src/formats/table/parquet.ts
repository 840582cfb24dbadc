import { sum } from "d3-array";
import { decompress } from "fzstd";
import {
  type Compressors,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
  type SchemaTree,
} from "hyparquet";
import { inflate } from "pako";
import { InputError } from "../../trace/errors";
import type { Input } from "../input";
import { interpret } from "../layouts/layouts";
import { checkBytes, checkCount, tableBytes } from "../limits";
import type { Part } from "../part";
import { Report } from "../report";
import { inBatches } from "../slice/batches";
import { collect, storedBlob } from "../streams";
import { listOfHosts } from "../values/host-lists";
import { HOST_LIST_NAMES, LISTED_COUNTS } from "./detail-names";
import { plainName } from "./names";
import type { RawColumn } from "./raw-column";
import { RawTable } from "./raw-table";
import { type GroupIndex, planReading } from "./row-groups";

const COMPRESSORS: Compressors = {
  GZIP: (bytes) => inflate(bytes),
  ZSTD: (bytes) => decompress(bytes),
};
const PANDAS_INDEX = /^__index_level_\d+__$/;
/** A column of a row group is decoded in pieces of this many rows. */
const PIECE_ROWS = 2 ** 20;
/** What a slice needs of the file is judged by this many of its first rows. */
const SAMPLED_ROWS = 5000;

/** Reads one column of one row group at a time, and of a slice only those that it needs. */
export async function readParquet(input: Input): Promise<Part> {
  const { report, limits, batches } = input;
  const file = await opened(input).catch(asUnreadable);
  const { names, groups } = file;
  report.numbered = "record";
  if (file.nested.length > 0)
    report.facts.push({ key: "Lists not read", value: file.nested.join(", ") });
  const table = new RawTable(input, names);
  const finish = inBatches(input, table, interpret);
  const sample = new RawTable({ ...input, report: new Report() }, names);
  sample.decided = table.decided;
  const rows = sum(groups, ({ count }) => count);
  if (!input.settings.slice?.length) checkCount(rows, limits);
  if (!batches) checkBytes(tableBytes(rows, names.length), limits);
  else if (groups.length > 0) await file.read(sample, 0, Math.min(groups[0].count, SAMPLED_ROWS));
  const plan = batches && (await planReading(sample, groups, batches));

  for (const group of groups) {
    if (plan?.skips(group)) continue;
    const end = group.start + group.count;
    for (let from = group.start; from < end; from += PIECE_ROWS) {
      await file.read(table, from, Math.min(end, from + PIECE_ROWS), plan?.unread);
      await batches?.drain();
    }
  }
  return finish();
}

function asUnreadable(error: unknown): never {
  if (error instanceof InputError) throw error;
  throw new InputError(
    "is a Parquet file that cannot be read. Copy it again, or save it with Snappy, gzip or zstd.",
  );
}

const isOfHosts = (name: string) => HOST_LIST_NAMES.includes(plainName(name));

/** A list of a job's nodes, or of its processors or GPUs. Others, such as readings, can be huge. */
function isListToRead({ element, children }: SchemaTree): boolean {
  const isList = element.converted_type === "LIST" || element.logical_type?.type === "LIST";
  const hasPlainItems = children[0]?.children.every((item) => item.children.length === 0);
  const isOfCounts = Object.values(LISTED_COUNTS).flat().includes(plainName(element.name));
  return isList && hasPlainItems && (isOfHosts(element.name) || isOfCounts);
}

function listText(name: string, list: unknown[]): string {
  const items = list.filter((item) => item !== null && item !== undefined).map(String);
  return `[${isOfHosts(name) ? listOfHosts(items) : items.join(", ")}]`;
}

async function opened({ stored, chunks, limits }: Input) {
  const { size, read } = stored ?? storedBlob(await collect(chunks, limits));
  // A damaged index can give any number, or NaN, on which Node aborts.
  const within = (at: number) => Math.min(size, Math.max(0, Math.trunc(at) || 0));
  const file = {
    byteLength: size,
    slice: (from: number, to = size) => read(within(from), Math.max(within(from), within(to))),
  };
  const metadata = await parquetMetadataAsync(file);
  const { children } = parquetSchema(metadata);
  const lists = children.filter(isListToRead);
  const nested = children
    .filter((each) => each.children.length > 0 && !lists.includes(each))
    .map(({ element }) => element.name);
  // The lists come last, so that a column that is chosen by its number stays the same.
  const flat = [...children.filter((each) => each.children.length === 0), ...lists]
    .map(({ element }) => element)
    .filter(({ name }) => !PANDAS_INDEX.test(name));
  let start = 0;
  const groups = metadata.row_groups.map((group) => {
    const index = indexOf(group, flat, start);
    start += index.count;
    return index;
  });

  async function cellsOf(
    place: number,
    rowStart: number,
    rowEnd: number,
  ): Promise<ArrayLike<unknown>> {
    const column = flat[place].name;
    // Packed, unpacked, and as values.
    checkBytes(4 * (groups.findLast((each) => each.start <= rowStart)?.bytes[place] ?? 0), limits);
    // A scan keeps what it has read, so each is used once.
    const scan = await parquetScan({
      file,
      metadata,
      columns: [column],
      rowStart,
      rowEnd,
      compressors: COMPRESSORS,
    });
    return scan.readColumn({ column, rowStart, rowEnd });
  }

  async function readRows(table: RawTable, from: number, to: number, unread: boolean[] = []) {
    if (table.isFull)
      table.endBatchBefore(
        table.idPlace < 0 ? null : `${(await cellsOf(table.idPlace, from, from + 1))[0]}`,
      );
    for (const [place, column] of table.columns.entries()) {
      if (unread[place]) column.addEmpty(to - from);
      else {
        const cells = await cellsOf(place, from, to);
        for (let row = 0; row < to - from; row++) {
          addCell(column, cells[row], flat[place]);
          table.checkSize();
        }
      }
    }
    table.endRows(to - from, from + 1);
  }

  return {
    names: flat.map(({ name }) => name),
    nested,
    groups: groups.filter(({ count }) => count > 0),
    read: (...given: Parameters<typeof readRows>) => readRows(...given).catch(asUnreadable),
  };
}

function indexOf(
  group: RowGroup,
  flat: SchemaElement[],
  start: number,
): GroupIndex & { bytes: number[] } {
  const byName = new Map(
    group.columns.map(({ meta_data }) => [meta_data?.path_in_schema[0], meta_data]),
  );
  const chunks = flat.map(({ name }) => byName.get(name));
  return {
    start,
    count: Number(group.num_rows),
    bytes: chunks.map((chunk) => Number(chunk?.total_uncompressed_size ?? 0)),
    isText: (place) => flat[place].type === "BYTE_ARRAY",
    addBounds(place, column) {
      const { min_value: min, max_value: max, null_count: nulls } = chunks[place]?.statistics ?? {};
      const areKnown =
        nulls === 0n &&
        ![min, max].some((each) => each === undefined || each instanceof Uint8Array);
      for (const bound of [min, max]) addCell(column, areKnown ? bound : null, flat[place]);
    },
  };
}

function addCell(
  column: RawColumn,
  cell: unknown,
  { name, logical_type: type }: SchemaElement,
): void {
  if (typeof cell === "number" || cell === null || cell === undefined) column.add(cell);
  else if (typeof cell === "bigint")
    column.add(Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell));
  else if (Array.isArray(cell)) column.add(listText(name, cell));
  else if (!(cell instanceof Date)) column.add(String(cell));
  else if (type?.type !== "TIMESTAMP" || !type.isAdjustedToUTC) column.add(cell);
  else if (Number.isNaN(cell.getTime())) column.add(null);
  else column.addInstant(cell);
}

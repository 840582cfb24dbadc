import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import type { Clock } from "../math/calendar";
import type { Cell, Unit } from "./columns";

type SchemaElement = ParquetWriter["schema"][number];

const ROWS_PER_GROUP = 100_000;

export interface ParquetColumn {
  name: string;
  unit: Unit | "text";
  cellAt(row: number): Cell | undefined;
}

type Encoding = [type: Omit<SchemaElement, "name">, encode: (cell: number | string) => unknown];

const TEXT: Encoding = [
  { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } },
  String,
];

/** Times are instants in UTC if the log has dates. Durations are seconds, which any tool can average. */
function encodingOf({ unit, cellAt }: ParquetColumn, count: number, { origin }: Clock): Encoding {
  let isWhole = ["count", "identifier", "weekday"].includes(unit);
  for (let row = 0; row < count && unit !== "text"; row++) {
    const cell = cellAt(row);
    if (typeof cell === "string") return TEXT;
    isWhole &&= typeof cell !== "number" || Number.isSafeInteger(cell) || Number.isNaN(cell);
  }
  if (unit === "text") return TEXT;
  if (unit === "flag") return [{ type: "BOOLEAN" }, Boolean];
  if (unit !== "time" || origin === null)
    return isWhole ? [{ type: "INT64" }, BigInt] : [{ type: "DOUBLE" }, Number];
  const instant = { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" } as const;
  return [
    { type: "INT64", converted_type: "TIMESTAMP_MILLIS", logical_type: instant },
    (time) => (Number.isFinite(time) ? new Date(Math.round(1000 * (origin + Number(time)))) : null),
  ];
}

/** A Parquet file, a row group at a time. What is unknown is null. */
export function* parquetBytes(
  columns: ParquetColumn[],
  count: number,
  clock: Clock,
): Iterable<Uint8Array<ArrayBuffer>> {
  const encodings = columns.map((column) => encodingOf(column, count, clock));
  const elements = columns.map(
    ({ name }, i): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...encodings[i][0] }),
  );
  const writer = new ByteWriter();
  const schema = [{ name: "root", num_children: columns.length }, ...elements];
  const file = new ParquetWriter({ writer, schema });
  function written() {
    const bytes = new Uint8Array(writer.buffer.slice(0, writer.index));
    writer.index = 0;
    return bytes;
  }
  for (let first = 0; first < count; first += ROWS_PER_GROUP) {
    const length = Math.min(ROWS_PER_GROUP, count - first);
    const columnData = columns.map(({ name, cellAt }, i) => ({
      name,
      data: Array.from({ length }, (_, row) => {
        const cell = cellAt(first + row) ?? null;
        return cell === null || Number.isNaN(cell) ? null : encodings[i][1](cell);
      }),
    }));
    void file.write({ columnData, rowGroupSize: ROWS_PER_GROUP });
    yield written();
  }
  void file.finish();
  yield written();
}

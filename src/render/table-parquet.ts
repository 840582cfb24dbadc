import { asData, type Table } from "../figures/table";
import { parquetBytes } from "../trace/parquet-bytes";

export function tableParquet(table: Table): Blob {
  const { columns, rows, clock } = asData(table);
  const all = columns.map(({ key, unit }) => ({
    name: key,
    unit,
    cellAt: (row: number) => rows[row][key],
  }));
  return new Blob([...parquetBytes(all, rows.length, clock)]);
}

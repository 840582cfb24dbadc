import { type Table, withMargins } from "../figures/table";
import { parquetBytes } from "../trace/parquet-bytes";

export function tableParquet({ columns, rows, clock }: Table): Blob {
  const all = withMargins(columns).map(({ key, unit }) => ({
    name: key,
    unit,
    cellAt: (row: number) => rows[row][key],
  }));
  return new Blob([...parquetBytes(all, rows.length, clock)]);
}

import type { Batches } from "../input";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";

/**
 * Has a table hand over its rows as it fills, if the file is read in batches. Returns the function
 * that makes jobs of the rows that are left at the end, and frees the table.
 */
export function inBatches(
  { batches }: { batches?: Pick<Batches, "add" | "drain"> },
  table: RawTable,
  jobsOf: (rows: RawTable) => Part | Promise<Part>,
  onBatch?: () => void,
): () => Promise<Part> {
  if (batches) {
    table.onBatch = (batch) => {
      batches.add(() => jobsOf(batch));
      onBatch?.();
    };
  }
  return async () => {
    await batches?.drain();
    const part = await jobsOf(table);
    for (const column of table.columns) column.free();
    return part;
  };
}

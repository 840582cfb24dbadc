import type { Part } from "../format";
import type { RawTable } from "../table/raw-table";
import { addOtherColumns } from "./other-columns";

/** Facts about users, accounts or nodes, with no times. */
export function sideTable(table: RawTable): Part {
  table.reading.columns = {};
  const { lines, report, preview } = table;
  const columns = addOtherColumns(table, table.columns, {}, { keepFieldNames: true });
  return { kind: "table", format: "Side table", columns, lines, origin: null, preview, report };
}

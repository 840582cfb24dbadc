import { InputError } from "../../trace/errors";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { addOtherColumns } from "./other-columns";

/** Facts about users, accounts or nodes. */
export function sideTable(table: RawTable): Part {
  if (!table.reopening) requireUtf8(table);
  table.reading.columns = {};
  const { lines, report, preview } = table;
  const columns = addOtherColumns(table, table.columns, {}, { keepFieldNames: true });
  return { kind: "table", format: "Side table", columns, lines, origin: null, preview, report };
}

/** Broken text is refused, because a side table's names are printed in reports. */
function requireUtf8({ columns }: RawTable): void {
  const broken = columns
    .flatMap(({ name, texts }) => [name].concat(texts))
    .find((text) => text.includes("\ufffd"));
  if (broken === undefined) return;
  throw new InputError(
    `is not UTF-8 text, so a name would show as "${broken.slice(0, 60)}". Save it again as UTF-8: in Excel, choose Save As and then CSV UTF-8.`,
  );
}

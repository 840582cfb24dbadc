import { type Column, numberColumn, type TextColumn } from "../../trace/columns";
import { FIELDS } from "../../trace/fields";
import { DERIVED } from "../../trace/jobs";
import { freeKey } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { isClearlyNumeric, numbersOf } from "../values/numbers";

/** A column with no name of its own goes by its number. */
export const labelOf = ({ name }: RawColumn) => (/^\d+$/.test(name) ? `Column ${name}` : name);

export function textColumn(label: string, column: RawColumn): TextColumn {
  return { kind: "text", label, ...column.coded() };
}

/** Adds unrecognised columns, as numbers or as text, under names that filters can use. */
export function addOtherColumns(
  table: RawTable,
  others: RawColumn[],
  columns: Record<string, Column>,
  { keepFieldNames = false, finished = (column: Column, _name: string) => column } = {},
) {
  for (const column of others.filter(({ isEmpty }) => !isEmpty)) {
    // An id too long for a double is text, and must stay so. So is a side table's code, such as 0042.
    const code = keepFieldNames ? /^(\d{16,}|0\d+)$/ : /^\d{16,}$/;
    const isNumeric =
      !column.texts.some((text) => code.test(text)) && isClearlyNumeric(table, column);
    const key = freeKey(
      column.name,
      keepFieldNames ? columns : { ...FIELDS, ...DERIVED, ...columns },
    );
    const made = isNumeric
      ? numberColumn(labelOf(column), "number", numbersOf(table, column))
      : textColumn(labelOf(column), column);
    columns[key] = finished(made, key);
  }
  return columns;
}

import { type Column, numberColumn, type TextColumn } from "../../trace/columns";
import { FIELDS, UNRESERVED_NAMES } from "../../trace/fields";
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

/** With each text rewritten, and "" for unknown. It shares the codes unless texts merge or go. */
export function withTexts(column: TextColumn, rewrite: (text: string) => string): TextColumn {
  const rewritten = column.texts.map((text) => rewrite(text));
  if (rewritten.every((text, code) => text === column.texts[code])) return column;
  const isChanged = (text: string, code: number) => text !== "" && text !== column.texts[code];
  // Most columns only lose a word for unknown, and then no two texts can be alike.
  const codeOf = rewritten.some(isChanged) ? new Map<string, number>() : undefined;
  const texts: string[] = [];
  const recoded = rewritten.map((text) => {
    const code = text === "" ? -1 : (codeOf?.get(text) ?? texts.push(text) - 1);
    codeOf?.set(text, code);
    return code;
  });
  if (texts.length === rewritten.length) return { ...column, texts };
  return { ...column, texts, codes: column.codes.map((code) => (code < 0 ? -1 : recoded[code])) };
}

/** The names that a file's own column cannot have. */
export const RESERVED: object = Object.fromEntries(
  Object.entries({ ...FIELDS, ...DERIVED }).filter(([name]) => !UNRESERVED_NAMES.includes(name)),
);

/** Adds unrecognised columns, as numbers or as text, under names that filters can use, which go to `keys`. */
export function addOtherColumns(
  table: RawTable,
  others: RawColumn[],
  columns: Record<string, Column>,
  {
    keepFieldNames = false,
    finished = (column: Column, _name: string) => column,
    taken = [] as string[],
    keys = new Map<RawColumn, string>(),
  } = {},
) {
  const reserved = { ...RESERVED, ...Object.fromEntries(taken.map((name) => [name, true])) };
  for (const column of others.filter(({ isEmpty }) => !isEmpty)) {
    // An id too long for a double is text, and must stay so. So is a side table's code, such as 0042.
    const code = keepFieldNames ? /^(\d{16,}|0\d+)$/ : /^\d{16,}$/;
    const isNumeric =
      !column.texts.some((text) => code.test(text)) && isClearlyNumeric(table, column);
    const key = freeKey(column.name, keepFieldNames ? columns : { ...reserved, ...columns });
    const made = isNumeric
      ? numberColumn(labelOf(column), "number", numbersOf(table, column))
      : textColumn(labelOf(column), column);
    columns[key] = finished(made, key);
    keys.set(column, key);
  }
  return columns;
}

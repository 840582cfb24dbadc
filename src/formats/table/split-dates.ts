import { readDate } from "../values/dates";
import { plainName } from "./names";
import { RawColumn } from "./raw-column";
import type { RawTable } from "./raw-table";

const TIME_OF_DAY = /^\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?$/i;

/** Makes one column of a date and the time of day after it, as in `Start date` and `Start time`. */
export function joinSplitDates({ columns, count }: RawTable): void {
  for (let i = columns.length - 1; i > 0; i--) {
    const [day, time] = [columns[i - 1], columns[i]];
    const isPair =
      plainName(time.name) === plainName(day.name).replace(/date|day|$/, "time") &&
      time.texts.length > 0 &&
      time.texts.every((text) => TIME_OF_DAY.test(text)) &&
      day.texts.length > 0 &&
      day.texts.every((text) => !text.includes(":") && readDate(text));
    if (!isPair) continue;
    const both = new RawColumn(time.name);
    for (let row = 0; row < count; row++) {
      both.add(day.textAt(row) && `${day.textAt(row)} ${time.textAt(row)}`);
    }
    columns.splice(i - 1, 2, both);
  }
}

import { DAY, HOUR, MINUTE } from "../math/calendar";
import { FIELDS, type Field } from "./fields";

/** Seconds between the samples of a series that has no times. */
export const DEFAULT_STEP = 300;

/** What a column of a table can be. */
export const SOURCE_FIELDS: Record<string, Field> = {
  ...FIELDS,
  start: { label: "Started", unit: "time" },
  end: { label: "Ended", unit: "time" },
  time: { label: "Time of a sample", unit: "time" },
};

export const SECONDS_IN: Record<string, number> = {
  s: 1,
  min: MINUTE,
  h: HOUR,
  d: DAY,
  ms: 1e-3,
  us: 1e-6,
  ns: 1e-9,
};
export const MEBIBYTES_IN: Record<string, number> = {
  B: 2 ** -20,
  KiB: 2 ** -10,
  MiB: 1,
  GiB: 2 ** 10,
  TiB: 2 ** 20,
};
/** Days since 1900, which is how a spreadsheet holds a date. */
export const SPREADSHEET_DAYS = "spreadsheet";

export function unitsFor(field: string): string[] {
  const unit = Object.hasOwn(SOURCE_FIELDS, field) && SOURCE_FIELDS[field].unit;
  if (unit === "time") return [...Object.keys(SECONDS_IN), SPREADSHEET_DAYS];
  if (unit === "duration") return Object.keys(SECONDS_IN);
  return unit === "mebibytes" ? Object.keys(MEBIBYTES_IN) : [];
}

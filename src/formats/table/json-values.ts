import type { Part } from "../part";
import type { RawRecord, RawTable } from "./raw-table";

const DEEPEST = 4;

export type JsonObject = Record<string, unknown>;

/** How one tool's records become rows, and the rows a dataset. */
export type JsonReading = { take(record: JsonObject, line: number): void } & (
  | { jobsOf(rows: RawTable): Part | Promise<Part> }
  // It needs what the document holds beside its records, so it cannot be read in batches.
  | { finish(rest: JsonObject): Part }
);

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The objects in what should be a list. */
export const objectsIn = (list: unknown) => (Array.isArray(list) ? list.filter(isObject) : []);

/** Nested keys are joined with dots, and a list becomes text. */
export function flattened(
  record: JsonObject,
  flat: RawRecord = Object.create(null),
  path: string[] = [],
): RawRecord {
  for (const [key, value] of Object.entries(record)) {
    const name = [...path, key].join(".");
    if (isObject(value)) {
      if (path.length < DEEPEST) flattened(value, flat, [...path, key]);
    } else if (Array.isArray(value))
      flat[name] = value.filter((item) => typeof item !== "object").join(" ");
    else
      flat[name] = typeof value === "boolean" ? String(value) : (value as string | number | null);
  }
  return flat;
}

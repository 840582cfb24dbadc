import type { Parameters } from "../contracts/analysis";
import { CATALOGUE } from "./catalogue";

// Each step takes the JSON of one format version to the next. docs/project-format.md lists them.

type Json = Record<string, unknown>;

/**
 * Version 1 held a study's tables as JSON inside strings. A run with a stored result keeps that
 * text, which is still a valid parameter, because its digest was made from the text as typed.
 */
function tablesAsRows(project: Json): Json {
  const ids = CATALOGUE.flatMap(({ study }) => study?.tables.map(({ id }) => id) ?? []);
  const withRows = (holder: Parameters) =>
    Object.fromEntries(
      Object.entries(holder).map(([name, value]) => [
        name,
        ids.includes(name) && typeof value === "string" && value.startsWith("[")
          ? JSON.parse(value)
          : value,
      ]),
    );
  return JSON.parse(JSON.stringify(project), function (this: Json, key, value) {
    const holdsTables = key === "tables" || (key === "parameters" && !this.digest);
    return holdsTables && value && typeof value === "object" ? withRows(value) : value;
  });
}

/** A rule may name a shift or an outlier by its rank, so a search must find the same ones as before. */
function withAnyShifts(project: Json): Json {
  return JSON.parse(JSON.stringify(project), function (this: Json, key, value) {
    const isSearch = key === "parameters" && this.analysis === "anomalies" && "label" in this;
    return isSearch ? { ...value, shifts: "any" } : value;
  });
}

const STEPS = new Map<unknown, (project: Json) => Json>([
  [1, (project) => withAnyShifts(tablesAsRows(project))],
]);

/** A project of any released version, in today's. */
export function migrated(project: Json): Json {
  const step = STEPS.get(project.version);
  return step ? migrated({ ...step(project), version: Number(project.version) + 1 }) : project;
}

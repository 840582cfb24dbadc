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

/**
 * The defaults of version 1 that are now choices. A rule may name a shift by its rank, and a pin may
 * show a figure that only made-up sessions have.
 */
const EARLIER_DEFAULTS = new Map<unknown, Parameters>([
  ["anomalies", { shifts: "any" }],
  ["gpu-sessions", { sessions: "made-up" }],
]);

function withEarlierDefaults(project: Json): Json {
  return JSON.parse(JSON.stringify(project), function (this: Json, key, value) {
    const isOfRun = key === "parameters" && "label" in this;
    return isOfRun ? { ...value, ...EARLIER_DEFAULTS.get(this.analysis) } : value;
  });
}

const STEPS = new Map<unknown, (project: Json) => Json>([
  [1, (project) => withEarlierDefaults(tablesAsRows(project))],
]);

/** A project of any released version, in today's. */
export function migrated(project: Json): Json {
  const step = STEPS.get(project.version);
  return step ? migrated({ ...step(project), version: Number(project.version) + 1 }) : project;
}

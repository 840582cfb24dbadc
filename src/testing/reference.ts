import { ok } from "node:assert";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { Workspace } from "../project/workspace";
import { openTrace } from "./traces";

export const DATA = process.env.REFERENCE_DATA;

export function expected(name) {
  if (!DATA) return [];
  const bytes = readFileSync(join(DATA, "expected", name));
  const text = String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  const { data } = Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true });
  ok(data.length > 0, `${name} has no rows`);
  return data;
}

export function filesIn(folder) {
  if (!DATA) return [];
  return readdirSync(join(DATA, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(DATA, join(parentPath, name)));
}

export const contentsOf = (files) =>
  Object.fromEntries(files.map((file) => [file, createReadStream(join(DATA, file))]));

const traces = new Map();

/** A process reads each file once. Every caller gets a copy, so no test can spoil another's. */
export async function traceIn(files, options) {
  const key = JSON.stringify([files, options]);
  if (!traces.has(key)) traces.set(key, openTrace(contentsOf(files), options));
  return structuredClone(await traces.get(key));
}

export const open = async (...files) => new Workspace(await traceIn(files));

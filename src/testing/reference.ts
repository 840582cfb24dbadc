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
  return Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

export function filesIn(folder) {
  if (!DATA) return [];
  return readdirSync(join(DATA, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(DATA, join(parentPath, name)));
}

export const contentsOf = (files) =>
  Object.fromEntries(files.map((file) => [file, createReadStream(join(DATA, file))]));

export const open = async (...files) => new Workspace(await openTrace(contentsOf(files)));

export function expectWithin(actual, wanted, share, name) {
  ok(Math.abs(actual - wanted) <= share * wanted, `${name} is ${actual}, not ${wanted}`);
}

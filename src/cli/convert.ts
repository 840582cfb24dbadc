import { pipeline } from "node:stream/promises";
import { type Writing, writeTrace } from "../formats/write/writers";
import type { OpenOptions } from "./import-options";
import { openWorkspace } from "./open";

export async function convert(files: string[], options: OpenOptions & Writing) {
  const { jobs, info } = (await openWorkspace(files, options)).workspace;
  const warn = (message: string) => console.error(`${info.name}: ${message}`);
  await pipeline(writeTrace(jobs, info, options, warn), process.stdout);
}

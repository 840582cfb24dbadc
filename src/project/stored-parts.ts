import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import CRC32 from "crc-32";
import { parse, stringify } from "devalue";
import { gzipSync, strFromU8, strToU8 } from "fflate";
import type { Parameters } from "../contracts/analysis";
import type { Parts } from "../contracts/experiment";
import { isSameValue } from "../contracts/parameters";
import { inMebibytes } from "../formats/limits";
import { chunksOf, joined } from "../formats/streams";
import type { Column } from "../trace/columns";
import { InputError } from "../trace/errors";
import type { Jobs } from "../trace/jobs";
import { inputsRead, type Plan, type RunResult, type Stored } from "./runs";
import type { RunRecipe } from "./saved";

// An experiment's finished parts as text, so that what a cluster computed is not computed again.

const MOST_UNPACKED_BYTES = 2 ** 28;

/** Names an experiment by its parameters and the very values that it reads, however they came about. */
export function digestOf(plan: Plan): string {
  const { analysis, parameters, workload } = plan;
  const added = analysis.added?.(parameters, workload.jobs);
  const identity = [
    analysis.id,
    Object.entries(parameters)
      .filter(([name, value]) => value !== undefined && value !== added?.[name])
      .map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : value])
      .sort(),
    outlineOf(workload.jobs, analysis.reads(parameters, workload.jobs)),
    inputsRead(plan).map(({ name, jobs }) => [
      name,
      outlineOf(jobs, analysis.readsOfInput?.(jobs) ?? []),
    ]),
  ];
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(identity))));
}

function outlineOf(jobs: Jobs, names: string[]) {
  const { count, clock, machineSize, opensAt, columns } = jobs.pack(names);
  const sums = Object.keys(columns)
    .sort()
    .map((name) => [name, checksumOf(columns[name])]);
  return [count, Object.entries(clock).sort(), machineSize, opensAt, sums];
}

function checksumOf(column: Column): number {
  if (column.kind === "text")
    return CRC32.str(JSON.stringify(column.texts), CRC32.buf(bytesOf(column.codes)));
  // The bits of a NaN differ between processors.
  return CRC32.buf(bytesOf(column.values.map((each) => (Number.isNaN(each) ? -Infinity : each))));
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer, byteOffset, byteLength);

export const packParts = (parts: Parts<unknown>): string =>
  btoa(strFromU8(gzipSync(strToU8(stringify(parts)), { mtime: 0 }), true));

/** Throws if the text is cut short or altered. */
export async function unpackParts(packed: string): Promise<Parts<unknown>> {
  const gzip = new Blob([strToU8(atob(packed), true) as Uint8Array<ArrayBuffer>]);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunksOf(gzip.stream().pipeThrough(new DecompressionStream("gzip")))) {
    bytes += chunk.length;
    if (bytes > MOST_UNPACKED_BYTES)
      throw new InputError(
        `it unpacks to more than the limit of ${inMebibytes(MOST_UNPACKED_BYTES)}`,
      );
    chunks.push(chunk);
  }
  return parse(strFromU8(joined(chunks)));
}

/** The plan with each table as the JSON text in `saved`, if that says the same. Format version 1 has such text. */
function asTyped(plan: Plan, saved: Parameters): Plan {
  const texts = Object.entries(saved).filter(
    ([name, text]) =>
      typeof text === "string" &&
      Array.isArray(plan.parameters[name]) &&
      text.startsWith("[") &&
      isSameValue(JSON.parse(text), plan.parameters[name]),
  );
  return { ...plan, parameters: { ...plan.parameters, ...Object.fromEntries(texts) } };
}

/** The plan's result with no part computed, or undefined if what is stored is of other data or parameters. */
export async function resultFromStored(
  plan: Plan,
  { digest, parts: packed, parameters: saved = {} }: Partial<Stored & RunRecipe> = {},
): Promise<RunResult | undefined> {
  if (packed === undefined || digest !== digestOf(asTyped(plan, saved))) return undefined;
  const { analysis, parameters, workload, inputs } = plan;
  const { run, parts } = await analysis.load();
  try {
    const earlier = await unpackParts(packed);
    if (!parts?.(workload.jobs, parameters, inputs).every((part) => earlier[part]))
      throw new InputError("it lacks some runs");
    return {
      ...run(workload.jobs, parameters, { earlier, inputs }),
      stored: { digest: digestOf(plan), parts: packed },
    };
  } catch (error) {
    const cause = error instanceof InputError ? `: ${error.message}` : "";
    throw new InputError(
      `The project's stored result of ${analysis.id} is damaged${cause}. Open another copy of it, or merge the shares again.`,
    );
  }
}

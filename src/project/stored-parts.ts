import { parse, stringify } from "devalue";
import { gzip } from "pako";
import type { Parameters } from "../contracts/analysis";
import type { Parts } from "../contracts/experiment";
import { isSameValue } from "../contracts/parameters";
import { inMebibytes } from "../formats/limits";
import { chunksOf, joined } from "../formats/streams";
import { crc32, sha256 } from "../math/hashes";
import { widened } from "../math/numbers";
import type { Column } from "../trace/columns";
import { InputError } from "../trace/errors";
import type { Jobs } from "../trace/jobs";
import { inputsRead, type KeptResult, type Plan, type Stored } from "./runs";
import type { RunRecipe } from "./saved";

// An experiment's finished parts as text, so that what a cluster computed is not computed again.

const MAX_UNPACKED_BYTES = 2 ** 28;

/** A hash of an experiment's parameters and of the column values that it reads. */
export async function digestOf(plan: Plan, unread: string[] = []): Promise<string> {
  const { analysis, parameters, workload } = plan;
  const added = analysis.added?.(parameters, workload.jobs);
  const reads = analysis.reads(parameters, workload.jobs).filter((name) => !unread.includes(name));
  const identity = [
    analysis.id,
    Object.entries(parameters)
      .filter(([name, value]) => value !== undefined && value !== added?.[name])
      .map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : value])
      .sort(),
    await fingerprintOf(workload.jobs, reads),
    await Promise.all(
      inputsRead(plan).map(async ({ name, jobs }) => [
        name,
        await fingerprintOf(jobs, analysis.readsOfInput?.(jobs, parameters) ?? []),
      ]),
    ),
  ];
  return sha256([JSON.stringify(identity)]);
}

async function fingerprintOf(jobs: Jobs, names: string[]) {
  const { count, clock, machineSize, opensAt, columns } = jobs.pack(names);
  const sums = [];
  for (const name of Object.keys(columns).sort())
    sums.push([name, await checksumOf(columns[name])]);
  return [count, Object.entries(clock).sort(), machineSize, opensAt, sums];
}

function checksumOf(column: Column): Promise<number> {
  if (column.kind === "text")
    return crc32([bytesOf(new Int32Array(column.codes)), JSON.stringify(column.texts)]);
  // The bits of a NaN differ between processors.
  return crc32([
    bytesOf(widened(column.values).map((each) => (Number.isNaN(each) ? -Infinity : each))),
  ]);
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer, byteOffset, byteLength);

export const packParts = (parts: Parts<unknown>): string =>
  btoa(Array.from(gzip(stringify(parts)), (byte) => String.fromCharCode(byte)).join(""));

/** Throws if the text is cut short or altered. */
export async function unpackParts(packed: string): Promise<Parts<unknown>> {
  const file = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunksOf(file.stream().pipeThrough(new DecompressionStream("gzip")))) {
    bytes += chunk.length;
    if (bytes > MAX_UNPACKED_BYTES)
      throw new InputError(
        `it unpacks to more than the limit of ${inMebibytes(MAX_UNPACKED_BYTES)}`,
      );
    chunks.push(chunk);
  }
  return parse(new TextDecoder().decode(joined(chunks)));
}

/** Format version 1 hashed tables as JSON text. This puts that text back where the rows are equal. */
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

/** Builds the result from stored parts. Undefined if they are for other data or parameters. */
export async function resultFromStored(
  plan: Plan,
  { digest, parts: packed, parameters: saved = {} }: Partial<Stored & RunRecipe> = {},
): Promise<KeptResult | undefined> {
  if (packed === undefined) return undefined;
  const { analysis, parameters, workload, title, inputs } = plan;
  const matches = async (unread?: string[]) =>
    digest === (await digestOf(asTyped(plan, saved), unread));
  if (!((await matches()) || (analysis.addedReads && (await matches(analysis.addedReads)))))
    return undefined;
  const { run, parts } = await analysis.load();
  try {
    const earlier = await unpackParts(packed);
    if (!parts?.(workload.jobs, parameters, inputs).every((part) => earlier[part]))
      throw new InputError("it lacks some runs");
    return {
      ...run(workload.jobs, parameters, { earlier, title, inputs }),
      stored: { digest: await digestOf(plan), parts: packed },
    };
  } catch (error) {
    const cause = error instanceof InputError ? `: ${error.message}` : "";
    throw new InputError(
      `The project's stored result of ${analysis.id} is damaged${cause}. Open another copy of it, or merge the shares again.`,
    );
  }
}

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { expose, transfer } from "comlink";
import type { Chunks } from "../formats/format";
import { chunksOf, openTrace } from "../formats/open";
import { sampleTrace } from "../project/sample";
import { buffersOf } from "../trace/columns";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { inPercents, type OnProgress } from "./progress";

export type Source = File | "sample";

async function* contentOf(file: File, onProgress: OnProgress): Chunks {
  let bytes = 0;
  try {
    for await (const chunk of chunksOf(file.stream())) {
      bytes += chunk.length;
      yield chunk;
      onProgress(bytes / file.size);
    }
  } catch {
    throw new InputError("cannot be read. If it is a folder, open a file in it.");
  }
}

const loader = {
  /** SHA-256, piece by piece: the browser's own digest needs the whole file in memory. */
  async hash(file: File): Promise<string> {
    const hash = sha256.create();
    for await (const chunk of contentOf(file, () => {})) hash.update(chunk);
    return bytesToHex(hash.digest());
  },

  async load(source: Source, onProgress: OnProgress): Promise<Trace> {
    const trace =
      source === "sample"
        ? sampleTrace()
        : await openTrace(source.name, contentOf(source, inPercents(onProgress)));
    return transfer(trace, buffersOf(trace.jobs.columns) as ArrayBuffer[]);
  },
};

export type Loader = typeof loader;

expose(loader);

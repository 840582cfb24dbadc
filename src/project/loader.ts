import type { OnProgress } from "../contracts/experiment";
import { type Imported, type ImportOptions, importFiles } from "../formats/import";
import type { Threads } from "../formats/scanners";
import { type Chunks, chunksOf, storedBlob } from "../formats/streams";
import { sha256 } from "../math/hashes";
import { buffersOf } from "../trace/columns";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { throttledProgress } from "./packed-plan";
import { sampleWithId } from "./sample-resources";

/** A file that the user has given. Its name may be a path in a folder. */
export interface GivenFile {
  name: string;
  content: Blob;
  /** The paths to read inside it, if it is an archive and not all are wanted. */
  entries?: string[];
}

async function* contentOf(file: Blob, onBytes?: (count: number) => void): Chunks {
  try {
    for await (const chunk of chunksOf(file.stream())) {
      yield chunk;
      onBytes?.(chunk.length);
    }
  } catch {
    throw new InputError("cannot be read. If it has changed or moved, open it again.");
  }
}

/** The slow steps of opening files, which a page gives to a thread of their own. */
export const loader = {
  async hash(files: Blob[]): Promise<string[]> {
    const hashes = [];
    // A file that cannot be read is reported when it is loaded.
    for (const file of files) hashes.push(await sha256(contentOf(file)).catch(() => sha256([])));
    return hashes;
  },

  async load(
    files: GivenFile[],
    options: ImportOptions,
    onProgress: OnProgress,
    startThread?: Threads["start"],
  ): Promise<Imported> {
    const report = throttledProgress(onProgress);
    const total = files.reduce((sum, { content }) => sum + content.size, 0);
    let bytes = 0;
    const onBytes = (count: number) => {
      bytes += count;
      // A slice may take a second reading.
      report(bytes === total ? 1 : (bytes % total) / total);
    };
    const inputs = files.map((file) => {
      const { size, read } = storedBlob(file.content);
      const counting = (from: number, to: number) =>
        read(from, to).finally(() => onBytes(to - from));
      return {
        ...file,
        stored: { size, read: counting },
        content: () => contentOf(file.content, onBytes),
      };
    });
    const threads = startThread && {
      count: navigator.hardwareConcurrency - 1,
      start: () => startThread(),
    };
    return importFiles(inputs, { ...options, threads });
  },

  sample: async (id: string) => sampleWithId(id),
};

export type Loader = typeof loader;

/** The memory behind some traces, to hand it to another thread. */
export const memoryOf = (traces: Trace[]) =>
  traces.flatMap(({ jobs }) => buffersOf(jobs.columns) as ArrayBuffer[]);

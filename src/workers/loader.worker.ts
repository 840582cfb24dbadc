import { expose, transfer } from "comlink";
import { type Imported, type ImportOptions, importFiles } from "../formats/import";
import { type Chunks, chunksOf } from "../formats/streams";
import { sha256 } from "../math/hashes";
import { sampleTrace } from "../project/sample";
import { buffersOf } from "../trace/columns";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { inPercents, type OnProgress } from "./progress";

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

const memoryOf = (traces: Trace[]) =>
  traces.flatMap(({ jobs }) => buffersOf(jobs.columns) as ArrayBuffer[]);

const loader = {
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
  ): Promise<Imported> {
    const report = inPercents(onProgress);
    const total = files.reduce((sum, { content }) => sum + content.size, 0);
    let bytes = 0;
    const onBytes = (count: number) => {
      bytes += count;
      report(bytes / total);
    };
    const inputs = files.map((file) => ({
      ...file,
      content: () => contentOf(file.content, onBytes),
    }));
    const imported = await importFiles(inputs, options);
    return transfer(imported, memoryOf(imported.datasets.map(({ trace }) => trace)));
  },

  sample(): Trace {
    const trace = sampleTrace();
    return transfer(trace, memoryOf([trace]));
  },
};

export type Loader = typeof loader;

expose(loader);

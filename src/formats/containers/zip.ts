import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { InputError } from "../../trace/errors";
import type { Limits } from "../limits";
import { type Chunks, chunksOf, collect, type Entry } from "../streams";

/** Entries that identify zip-based documents, each with its error message. */
const OTHER_DOCUMENTS = new Map([
  ["content.xml", "is an OpenDocument file. Save it as xlsx or CSV."],
  ["[Content_Types].xml", "is an Office document, but no xlsx workbook. Open a log or a table."],
]);

export interface ZipEntry extends Entry {
  /** The unpacked size. Reading fails if the data is longer. */
  size: number;
}

/** The files in a zip. None is unpacked until its chunks are read. */
export async function entriesOf(zip: Blob, strictness?: "tolerant"): Promise<ZipEntry[]> {
  const reader = new ZipReader(new BlobReader(zip), {
    useWebWorkers: false,
    checkCrc32: true,
    strictness,
  });
  return (await reader.getEntries()).flatMap((entry) =>
    entry.directory
      ? []
      : { path: entry.filename, size: entry.uncompressedSize, chunks: contentOf(entry) },
  );
}

export async function* unzip(packed: Chunks, limits: Limits): AsyncIterable<Entry> {
  const file = await collect(packed, limits);
  const entries = await entriesOf(file);
  if (entries.some(({ path }) => path === "xl/workbook.xml")) {
    yield { path: "", chunks: chunksOf(file.stream()), isDocument: true };
    return;
  }
  const refusal = entries.map(({ path }) => OTHER_DOCUMENTS.get(path)).find(Boolean);
  if (refusal) throw new InputError(refusal);
  yield* entries;
}

async function* contentOf(entry: FileEntry): Chunks {
  if (entry.encrypted) throw new InputError("is encrypted. Unpack it with its password first.");
  let fail: (error: unknown) => void = () => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  // A wrong checksum is known only once everything has been written.
  const written = entry.getData(writable);
  written.catch(fail);
  yield* chunksOf(readable);
  await written;
}

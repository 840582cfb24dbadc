import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { InputError } from "../../trace/errors";
import { type Chunks, chunksOf, collect, type Entry } from "../streams";

/** The entry that gives away a document which is a zip inside, and what to say of it. */
const OTHER_DOCUMENTS = new Map([
  ["content.xml", "is an OpenDocument file. Save it as xlsx or CSV."],
  ["[Content_Types].xml", "is an Office document, but no xlsx workbook. Open a log or a table."],
]);

export async function* unzip(packed: Chunks): AsyncIterable<Entry> {
  const file = await collect(packed);
  const reader = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkCrc32: true });
  const entries = await reader.getEntries();
  if (entries.some(({ filename }) => filename === "xl/workbook.xml")) {
    yield { path: "", chunks: chunksOf(file.stream()), isDocument: true };
    return;
  }
  const refusal = entries.map(({ filename }) => OTHER_DOCUMENTS.get(filename)).find(Boolean);
  if (refusal) throw new InputError(refusal);
  for (const entry of entries) {
    if (!entry.directory) yield { path: entry.filename, chunks: contentOf(entry) };
  }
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

import { takingTurns } from "../../math/turns";

export type Piece = string | Uint8Array<ArrayBuffer>;

export interface NamedContent {
  name: string;
  content: Blob | string | Iterable<string>;
}

/** Writing millions of jobs takes a while, so other tasks of the thread get a turn now and then. */
export async function blobOf(content: NamedContent["content"] | Iterable<Piece>): Promise<Blob> {
  if (content instanceof Blob) return content;
  if (typeof content === "string") return new Blob([content]);
  // A piece that is a Blob may be kept on disk.
  const pieces: Blob[] = [];
  const pause = takingTurns();
  for (const piece of content) {
    pieces.push(new Blob([piece]));
    await pause();
  }
  return new Blob(pieces);
}

export async function zipOf(files: AsyncIterable<NamedContent> | NamedContent[]): Promise<Blob> {
  const { BlobReader, BlobWriter, ZipWriter } = await import(
    "@zip.js/zip.js/lib/zip-core-custom.js"
  );
  const zip = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers: false });
  for await (const { name, content } of files)
    await zip.add(name, new BlobReader(await blobOf(content)));
  return zip.close();
}

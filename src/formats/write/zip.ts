import { unzipSync, Zip, ZipDeflate } from "fflate";
import { chunksOf } from "../streams";

export interface NamedContent {
  name: string;
  content: Blob | string | Iterable<string>;
}

export function blobOf(content: NamedContent["content"]): Blob {
  if (content instanceof Blob) return content;
  // A piece that is a Blob may be kept on disk.
  return new Blob(
    typeof content === "string" ? [content] : Array.from(content, (piece) => new Blob([piece])),
  );
}

export async function zipOf(files: AsyncIterable<NamedContent> | NamedContent[]): Promise<Blob> {
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  });
  for await (const { name, content } of files) {
    const entry = new ZipDeflate(name, { level: 3 });
    zip.add(entry);
    for await (const chunk of chunksOf(blobOf(content).stream())) entry.push(chunk);
    entry.push(new Uint8Array(0), true);
  }
  zip.end();
  return new Blob(parts, { type: "application/zip" });
}

/** The first entry that is wanted, and nothing else, is unpacked. */
export function unzipOne(
  zip: Uint8Array,
  wanted: (name: string, size: number) => boolean,
): Uint8Array<ArrayBuffer> | undefined {
  let found = 0;
  const entries = unzipSync(zip, {
    filter: ({ name, originalSize }) => wanted(name, originalSize) && ++found === 1,
  });
  return Object.values(entries)[0] as Uint8Array<ArrayBuffer> | undefined;
}

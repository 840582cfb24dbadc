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
  const { BlobReader, BlobWriter, ZipWriter } = await import(
    "@zip.js/zip.js/lib/zip-core-custom.js"
  );
  const zip = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers: false });
  for await (const { name, content } of files) await zip.add(name, new BlobReader(blobOf(content)));
  return zip.close();
}

import { createTarDecoder } from "modern-tar";
import { type Chunks, chunksOf, type Entry, streamOf } from "../streams";

export async function* untar(packed: Chunks): AsyncIterable<Entry> {
  const entries = streamOf(packed).pipeThrough(createTarDecoder({ strict: true }));
  for await (const { header, body } of chunksOf(entries)) {
    if (header.type === "file") {
      yield { path: header.name.replace(/^\.\//, ""), chunks: chunksOf(body) };
    }
    // The decoder waits until an entry has been read or given up.
    if (!body.locked) await body.cancel();
  }
}

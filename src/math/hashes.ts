import { createCRC32, createSHA256 } from "hash-wasm";

// Projects store these values, so they must never change. Text is hashed as UTF-8.

// Made once, since only the making is asynchronous.
const [sha, crc] = await Promise.all([createSHA256(), createCRC32()]);

/** In hex. */
export const sha256 = (text: string): string => sha.init().update(text).digest("hex");

/** In hex. The browser's own SHA-256 would need the whole file in memory. */
export async function sha256OfChunks(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = await createSHA256();
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

/** Of the parts joined, as a signed integer. */
export function crc32(...parts: (Uint8Array | string)[]): number {
  crc.init();
  for (const part of parts) crc.update(part);
  return Number.parseInt(crc.digest("hex"), 16) | 0;
}

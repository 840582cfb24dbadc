import { createCRC32, createSHA256 } from "hash-wasm";

// Projects store these values, so they must never change. Text is hashed as UTF-8.

type Part = Uint8Array | string;

/** Of the parts joined, in hex. The browser's own SHA-256 would need a whole file in memory. */
export async function sha256(parts: Part[] | AsyncIterable<Part>): Promise<string> {
  const hash = await createSHA256();
  for await (const part of parts) hash.update(part);
  return hash.digest("hex");
}

/** Of the parts joined, as a signed integer. */
export async function crc32(parts: Part[]): Promise<number> {
  const hash = await createCRC32();
  for (const part of parts) hash.update(part);
  return Number.parseInt(hash.digest("hex"), 16) | 0;
}

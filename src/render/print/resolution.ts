import { crc32 } from "../../math/hashes";

const END_OF_HEADER = 33;
const INCHES_PER_METRE = 1000 / 25.4;

/** Adds a pHYs chunk, from which other programs take the picture's size on paper. */
export async function withResolution(
  png: Uint8Array,
  dpi: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  for (const at of [8, 12]) view.setUint32(at, Math.round(dpi * INCHES_PER_METRE));
  chunk[16] = 1;
  view.setInt32(17, await crc32([chunk.subarray(4, 17)]));
  const joined = new Uint8Array(png.length + chunk.length);
  joined.set(png.subarray(0, END_OF_HEADER));
  joined.set(chunk, END_OF_HEADER);
  joined.set(png.subarray(END_OF_HEADER), END_OF_HEADER + chunk.length);
  return joined;
}

import xz from "xz-decompress";
import type { Limits } from "../limits";
import { type Chunks, chunksOf, collect } from "../streams";

/** The end of a stream's footer, and the start of the next one's header. */
const SEAM = [0x59, 0x5a, 0xfd, 0x37, 0x7a, 0x58, 0x5a, 0x00];
const FOOTER_MAGIC_BYTES = 2;

/** The library stops silently after the first of several joined streams, so they are cut apart. */
export async function* unxz(packed: Chunks, limits: Limits): Chunks {
  const file = await collect(packed, limits);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const starts = [0];
  for (let at = bytes.indexOf(SEAM[0]); at >= 0; at = bytes.indexOf(SEAM[0], at + 1)) {
    if (SEAM.every((byte, i) => bytes[at + i] === byte)) starts.push(at + FOOTER_MAGIC_BYTES);
  }
  for (const [i, start] of starts.entries()) {
    yield* chunksOf(new xz.XzReadableStream(file.slice(start, starts[i + 1]).stream()));
  }
}

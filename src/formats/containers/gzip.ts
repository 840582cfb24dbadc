import { Inflate } from "pako";
import { type Chunks, inPieces } from "../streams";

/** A piece is inflated whole, and gzip can expand a thousandfold. */
const PIECE_BYTES = 2 ** 14;

/** A browser's own DecompressionStream refuses several gzip files joined into one. */
export async function* gunzip(packed: Chunks): Chunks {
  const inflated: Uint8Array[] = [];
  let member: Inflate | undefined;
  for await (const piece of inPieces(packed, PIECE_BYTES)) {
    // Pako goes on to the next member by itself, unless one ends exactly with a piece.
    if (!member || (member.ended && piece[0] !== 0)) {
      member = new Inflate({ chunkSize: 2 ** 18 });
      member.onData = (chunk) => inflated.push(chunk);
    }
    if (!member.push(piece)) throw new Error(member.msg);
    yield* inflated.splice(0);
  }
  if (!member?.ended) throw new Error("it ends too early");
}

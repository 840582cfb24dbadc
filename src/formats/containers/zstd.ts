import { Decompress } from "fzstd";
import { type Chunks, inPieces } from "../streams";

/** A piece is decoded whole, and zstd can expand thirty-thousandfold. */
const PIECE_BYTES = 2 ** 11;

export async function* unzstd(packed: Chunks): Chunks {
  const decoded: Uint8Array[] = [];
  const decoder = new Decompress((chunk) => decoded.push(chunk));
  for await (const piece of inPieces(packed, PIECE_BYTES)) {
    decoder.push(piece);
    yield* decoded.splice(0);
  }
  decoder.push(new Uint8Array(0), true);
  yield* decoded;
}

const ROWS_PER_PIECE = 10_000;

/** The row numbers below `count`, a piece at a time. */
export function* rowsInPieces(count: number): Iterable<number[]> {
  for (let first = 0; first < count; first += ROWS_PER_PIECE) {
    yield Array.from({ length: Math.min(ROWS_PER_PIECE, count - first) }, (_, i) => first + i);
  }
}

const MEBIBYTE = 2 ** 20;

/** Input past these is refused. Below them, time and memory grow in proportion to it. */
export const LIMITS = {
  jobs: 20_000_000,
  lineBytes: 16 * MEBIBYTE,
  bytesWithoutRecord: 64 * MEBIBYTE,
  nesting: 3,
  projectBytes: 16 * MEBIBYTE,
};

export type Limits = typeof LIMITS;

export const inMebibytes = (bytes: number) => `${bytes / MEBIBYTE} MiB`;

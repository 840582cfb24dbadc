import type { Limits } from "../limits";
import type { Chunks, Entry } from "../streams";

export type Unpacker = (packed: Chunks, limits: Limits) => AsyncIterable<Entry>;

export interface Container {
  /** Completes "is a …" in messages. */
  name: string;
  /** Matches the file's first bytes, written as hex. */
  signature: RegExp;
  /** Its decoder serves one stream at a time, so a second inside the first would wait for ever. */
  exclusive?: boolean;
  load(): Promise<Unpacker>;
}

const compressed = (decompress: (packed: Chunks, limits: Limits) => Chunks): Unpacker =>
  async function* (packed, limits) {
    yield { path: "", chunks: decompress(packed, limits) };
  };

export const CONTAINERS: Container[] = [
  {
    name: "gzip file",
    signature: /^1f8b/,
    load: async () => compressed((await import("./gzip")).gunzip),
  },
  {
    name: "bzip2 file",
    signature: /^425a683[1-9](314159|177245)/,
    load: async () => compressed((await import("./bzip2")).bunzip),
  },
  {
    name: "file compressed with xz",
    signature: /^fd377a58/,
    exclusive: true,
    load: async () => compressed((await import("./xz")).unxz),
  },
  {
    name: "zstd file",
    signature: /^(28b52ffd|5.2a4d18)/,
    load: async () => compressed((await import("./zstd")).unzstd),
  },
  { name: "zip archive", signature: /^504b0[35]/, load: async () => (await import("./zip")).unzip },
  {
    name: "tar archive",
    signature: /^.{514}7573746172(00|20)/,
    load: async () => (await import("./tar")).untar,
  },
];

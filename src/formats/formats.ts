import { writeCsv } from "./csv";
import type { Reader, Writer } from "./format";
import { swfReader } from "./swf/read";
import { writeSwf } from "./swf/write";

export const READERS: Reader[] = [swfReader];

export const WRITERS = {
  csv: (jobs) => writeCsv(jobs),
  swf: writeSwf,
} satisfies Record<string, Writer>;

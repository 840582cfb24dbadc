import { InputError } from "../../trace/errors";
import type { Jobs } from "../../trace/jobs";
import type { TraceInfo } from "../../trace/trace";
import { NOUNS } from "../../trace/words";
import { anonymised } from "./anonymise";
import { writeBatsim } from "./batsim";
import { writeCsv } from "./csv";
import { writeSwf } from "./swf";

/** Gives the text in pieces, so that a large trace is never one string. */
type Writer = (jobs: Jobs, info: TraceInfo, warn: (message: string) => void) => Iterable<string>;

export const WRITERS = {
  csv: (jobs, { kind }) => writeCsv(jobs, kind === "jobs" ? undefined : jobs.names()),
  swf: writeSwf,
  batsim: writeBatsim,
} satisfies Record<string, Writer>;

export interface Writing {
  to: keyof typeof WRITERS;
  anonymise?: boolean;
}

export function writeTrace(
  jobs: Jobs,
  info: TraceInfo,
  { to, anonymise }: Writing,
  warn: (message: string) => void,
) {
  if (info.kind !== "jobs" && (to !== "csv" || anonymise)) {
    throw new InputError(
      `${info.name} is a ${NOUNS[info.kind].whole}, which can only be written as it is, as CSV.`,
    );
  }
  const write: Writer = WRITERS[to];
  return write(anonymise ? anonymised(jobs) : jobs, info, warn);
}

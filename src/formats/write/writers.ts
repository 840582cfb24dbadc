import { InputError } from "../../trace/errors";
import { NOUNS } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { TraceInfo } from "../../trace/trace";
import { resampled } from "../../trace/variations";
import { anonymised } from "./anonymise";
import { batsimWriter } from "./batsim";
import { writeCsv, writeJobsCsv } from "./csv";
import { writeJobsParquet, writeParquet } from "./parquet";
import { writeSwf } from "./swf";
import type { Piece } from "./zip";

/** Gives the file in pieces, so that a large trace is never one string. */
type Writer = (jobs: Jobs, info: TraceInfo, warn: (message: string) => void) => Iterable<Piece>;

export const WRITERS = {
  csv: (jobs, { kind }) => (kind === "jobs" ? writeJobsCsv : writeCsv)(jobs, jobs.names()),
  parquet: (jobs, { kind }) =>
    (kind === "jobs" ? writeJobsParquet : writeParquet)(jobs, jobs.names()),
  swf: writeSwf,
  batsim: batsimWriter("delay"),
  batsim5: batsimWriter("DelayProfile"),
} satisfies Record<string, Writer>;

export interface Writing {
  to: keyof typeof WRITERS;
  anonymise?: boolean;
  /** The seed of a resampled workload, which is written in place of the jobs. */
  resample?: number;
}

export function writeTrace(
  jobs: Jobs,
  info: TraceInfo,
  { to, anonymise, resample }: Writing,
  warn: (message: string) => void,
) {
  if (
    info.kind !== "jobs" &&
    ((to !== "csv" && to !== "parquet") || anonymise || resample !== undefined)
  ) {
    throw new InputError(
      `${info.name} is a ${NOUNS[info.kind].whole}, which can only be written as it is, as CSV or Parquet.`,
    );
  }
  const write: Writer = WRITERS[to];
  const written = resample === undefined ? jobs : resampled(jobs, resample);
  const text = write(anonymise ? anonymised(written) : written, info, warn);
  if (resample === undefined || to !== "swf") return text;
  return after(
    `; Note: Not as recorded. Each user's weeks were resampled, with the seed ${resample}.\n`,
    text,
  );
}

function* after(first: string, rest: Iterable<Piece>): Iterable<Piece> {
  yield first;
  yield* rest;
}

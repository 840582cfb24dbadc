import { InputError } from "../trace/errors";
import { unpack } from "./containers/unpack";
import { readerFor } from "./formats";
import type { Input } from "./input";
import { bytesOf, checkBytes, OpeningError } from "./limits";
import type { Part } from "./part";
import { Report } from "./report";
import { whyUnreadable } from "./signatures";
import type { Slice } from "./slice/slice";
import type { Chunks, Stored } from "./streams";

export interface InputFile {
  /** Only a label. */
  name: string;
  /** Called once, unless the file is `stored`. */
  content(): Chunks;
  stored?: Stored;
  /** The paths to read inside it, if it is an archive and not all are wanted. */
  entries?: string[];
}

/** What came of a file, or of one entry in it. */
export type Outcome = { entry: string } & ({ part: Part } | { error: InputError });

/** What the files of one opening share. */
export interface Opening extends Pick<Input, "settings" | "reopening" | "limits" | "scanners"> {
  slice?: Slice;
  /** Whether a file that describes a cluster is read as that, and not as a side table. By default, only in an archive. */
  findsCluster?: boolean;
  /** The memory that the parts read so far take. */
  heldBytes: number;
}

export async function readFile(
  { content, stored, entries }: Omit<InputFile, "name">,
  opening: Opening,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const { settings, reopening, limits, scanners, slice } = opening;
  await unpack(
    { path: "", chunks: content(), stored },
    {
      limits,
      wants: (path) => !path || !entries || entries.some((e) => `${e}/`.startsWith(`${path}/`)),
      async read({ path, chunks, stored }, start) {
        const refusal = whyUnreadable(start);
        if (refusal) throw new InputError(refusal);
        const head = new TextDecoder().decode(start);
        const findsCluster = opening.findsCluster ?? (path !== "" && !reopening);
        const read = await readerFor(head, settings.format, findsCluster).load();
        const left = { ...limits, bytes: limits.bytes - opening.heldBytes };
        const report = new Report();
        const input = { chunks, stored, head, scanners, settings, reopening, limits: left, report };
        const part = await (slice ? slice.read(input, read) : read(input));
        hold(part, opening);
        outcomes.push({ entry: path, part });
      },
      fail(entry, error) {
        if (error instanceof OpeningError) throw error;
        outcomes.push({ entry, error });
      },
    },
  );
  return outcomes;
}

export function hold(part: Part, opening: Opening): void {
  opening.heldBytes += bytesOf(part.columns);
  checkBytes(opening.heldBytes, opening.limits);
}

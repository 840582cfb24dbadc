import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { assemble } from "./assemble/assemble";
import { groupByLog } from "./assemble/same-log";
import { unpack } from "./containers/unpack";
import type { Part } from "./format";
import { readerFor } from "./formats";
import type { Input } from "./input";
import { LIMITS, type Limits } from "./limits";
import { Report } from "./report";
import { Scanners, type Threads } from "./scanners";
import { type Ambiguity, AmbiguityError, type ImportSettings } from "./settings";
import { whyUnreadable } from "./signatures";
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

/** A file, by its place in the list, or an entry in it. */
export interface Member {
  file: number;
  /** Empty for the whole file. */
  entry: string;
}

export interface Problem {
  /** Names the file, the cause and, unless there is an ambiguity to resolve, the remedy. */
  message: string;
  members: Member[];
  ambiguity?: Ambiguity;
}

export interface Imported {
  datasets: { trace: Trace; members: Member[] }[];
  problems: Problem[];
}

export interface ImportOptions {
  settings?: ImportSettings;
  /** Merges job traces, or series, even where they do not look like parts of one log. */
  merge?: boolean;
  /** Set for the files of stored work, which must open: avoidable questions are not asked. */
  reopening?: Input["reopening"];
  limits?: Limits;
  threads?: Threads;
}

/** Reads files of any known format. Parts of one log become one dataset, and the rest stay apart. */
export async function importFiles(
  files: InputFile[],
  { settings = {}, merge = false, reopening, limits = LIMITS, threads }: ImportOptions = {},
): Promise<Imported> {
  const sources = new Map<Part, Member>();
  const failures: { members: Member[]; error: InputError }[] = [];
  const scanners = threads?.count ? new Scanners(threads) : undefined;
  for (const [file, { content, stored, entries }] of files.entries()) {
    await unpack(
      { path: "", chunks: content(), stored },
      {
        limits,
        wants: (path) => !path || !entries || entries.some((e) => `${e}/`.startsWith(`${path}/`)),
        read: async ({ path: entry, chunks, stored }, head) => {
          sources.set(
            await readPart(head, { chunks, stored, scanners, settings, reopening, limits }),
            {
              file,
              entry,
            },
          );
        },
        fail: (entry, error) => failures.push({ members: [{ file, entry }], error }),
      },
    );
  }

  const all = [...sources.values(), ...failures.flatMap(({ members }) => members)];
  // The other parts of a log wait for the same answer, or they would open as a log of their own.
  for (const { members, error } of failures) {
    if (!(error instanceof AmbiguityError) || error.ambiguity.about === "columns") continue;
    for (const [part, member] of sources) {
      if (!part.log || `${part.preview?.names}` !== `${error.ambiguity.preview.names}`) continue;
      members.push(member);
      sources.delete(part);
    }
  }
  const pathOf = ({ file, entry }: Member) => files[file].name + (entry && `/${entry}`);
  const datasets: Imported["datasets"] = [];
  for (const parts of groupByLog([...sources.keys()], merge)) {
    const members = parts.map((part) => sources.get(part) as Member);
    const naming = { name: labelOf(members), parts: members.map(pathOf) };
    try {
      datasets.push({
        members: members.map(simplified(members)),
        trace: assemble(parts, naming, settings, limits),
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push({ members, error });
    }
  }
  const problems = failures.map(({ members, error }) => ({
    message: `${labelOf(members)} ${error.message}`,
    members: members.map(simplified(members)),
    ambiguity: error instanceof AmbiguityError ? error.ambiguity : undefined,
  }));
  return { datasets, problems };

  /** An archive that holds nothing but these members stands for them. */
  function simplified(members: Member[]) {
    const countIn = (some: Member[], file: number) => some.filter((m) => m.file === file).length;
    return ({ file, entry }: Member): Member =>
      !files[file].entries && countIn(members, file) === countIn(all, file)
        ? { file, entry: "" }
        : { file, entry };
  }

  function labelOf(members: Member[]): string {
    const names = [...new Set(members.map(simplified(members)).map(pathOf))];
    return names.length > 2 ? `${names[0]} + ${names.length - 1} more` : names.join(" + ");
  }
}

async function readPart(start: Uint8Array, input: Omit<Input, "head" | "report">): Promise<Part> {
  const refusal = whyUnreadable(start);
  if (refusal) throw new InputError(refusal);
  const head = new TextDecoder().decode(start);
  const read = await readerFor(head, input.settings.format).load();
  return read({ ...input, head, report: new Report() });
}

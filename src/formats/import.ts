import { rollup } from "d3-array";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { assemble } from "./assemble/assemble";
import { groupByLog } from "./assemble/same-log";
import { BadLineError } from "./cluster/description";
import { LIMITS, type Limits, OpeningError, TooLargeError } from "./limits";
import type { Part } from "./part";
import type { InputFile, Opening } from "./read-file";
import { Scanners, type Threads } from "./scanners";
import { type Ambiguity, AmbiguityError, type ImportSettings } from "./settings";
import type { Definition } from "./slice/rules";
import { Slice } from "./slice/slice";
import { readFiles } from "./small-files";

/** A file, by its place in the list, or an entry in it. */
export interface Member {
  file: number;
  /** Empty for the whole file. */
  entry: string;
}

export interface Problem {
  /** Names the file, the cause and, unless it is too large or there is an ambiguity to resolve, the remedy. */
  message: string;
  members: Member[];
  ambiguity?: Ambiguity;
  /** A slice of the files may open. */
  isTooLarge?: boolean;
  /** The other files must not be used without this one. */
  isVital?: boolean;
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
  reopening?: Opening["reopening"];
  findsCluster?: Opening["findsCluster"];
  /** Computed columns that the rules of a slice may use. */
  define?: Definition[];
  /** Columns to keep if the files have them, beside those that the settings name. */
  alsoKept?: string[];
  limits?: Limits;
  threads?: Threads;
}

/** Reads files of any known format. Parts of one log become one dataset, and the rest stay apart. */
export async function importFiles(
  files: InputFile[],
  {
    settings = {},
    merge = false,
    reopening,
    findsCluster,
    limits = LIMITS,
    threads,
    ...context
  }: ImportOptions = {},
): Promise<Imported> {
  const scanners = threads?.count ? new Scanners(threads) : undefined;
  const canReadAgain = files.every(({ stored }) => stored);
  const slice = Slice.of(settings, { ...context, canReadAgain });
  // Stored work has opened before, perhaps under a release that did not estimate memory.
  if (reopening && !slice)
    limits = { ...limits, bytes: Infinity, loadedBytes: Infinity, workbookBytes: Infinity };
  const read = () =>
    datasetsIn(files, merge, {
      settings,
      reopening,
      findsCluster,
      limits,
      scanners,
      slice,
      heldBytes: 0,
    });
  try {
    const imported = await read();
    return slice?.startAgain() ? await read() : imported;
  } catch (error) {
    if (!(error instanceof OpeningError)) throw error;
    const message = `${listOf(files.map(({ name }) => name))} ${error.message}`;
    const members = files.flatMap(({ entries = [""] }, file) =>
      entries.map((entry) => ({ file, entry })),
    );
    return {
      datasets: [],
      problems: [{ message, members, isTooLarge: error instanceof TooLargeError }],
    };
  }
}

const listOf = (names: string[]) =>
  names.length > 2 ? `${names[0]} + ${names.length - 1} more` : names.join(" + ");

async function datasetsIn(files: InputFile[], merge: boolean, opening: Opening): Promise<Imported> {
  const { settings, limits, slice } = opening;
  const sources = new Map<Part, Member>();
  const failures: { members: Member[]; error: InputError }[] = [];
  for (const [file, outcomes] of (await readFiles(files, opening)).entries()) {
    for (const { entry, ...outcome } of outcomes) {
      if ("part" in outcome) sources.set(outcome.part, { file, entry });
      else failures.push({ members: [{ file, entry }], error: outcome.error });
    }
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
  const logs = groupByLog([...sources.keys()], merge, (part) => slice?.sampleOf(part) ?? part);
  for (const parts of logs) {
    const members = parts.map((part) => sources.get(part) as Member);
    const naming = { name: labelOf(members), parts: members.map(pathOf) };
    try {
      if (parts[0].kind === "jobs") slice?.requireOneLog(logs);
      datasets.push({
        members: members.map(simplified(members)),
        trace: assemble(parts, naming, settings, limits, slice),
      });
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof OpeningError) throw error;
      failures.push({ members, error });
    }
  }
  const problems = failures.map(({ members, error }) => ({
    message: `${labelOf(members)} ${error.message}`,
    members: members.map(simplified(members)),
    ambiguity: error instanceof AmbiguityError ? error.ambiguity : undefined,
    ...(error instanceof BadLineError && { isVital: true }),
  }));
  return { datasets, problems };

  /** An archive that holds nothing but these members stands for them. */
  function simplified(members: Member[]) {
    const [some, every] = [members, all].map((each) =>
      rollup(
        each,
        ({ length }) => length,
        ({ file }) => file,
      ),
    );
    return ({ file, entry }: Member): Member =>
      !files[file].entries && some.get(file) === every.get(file)
        ? { file, entry: "" }
        : { file, entry };
  }

  function labelOf(members: Member[]): string {
    return listOf([...new Set(members.map(simplified(members)).map(pathOf))]);
  }
}

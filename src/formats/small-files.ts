import { sum } from "d3-array";
import { OpeningError } from "./limits";
import type { Part } from "./part";
import { hold, type InputFile, type Opening, type Outcome, readFile } from "./read-file";
import { type PackedReport, Report } from "./report";
import { InOrder, type Scanners } from "./scanners";
import { joined } from "./streams";

// Years of daily files are each too short to cut into segments, so threads take them whole, in bundles.

/** They are all open at once. */
const MAX_FILES = 32;

export interface BundlePlan
  extends Pick<Opening, "settings" | "reopening" | "limits" | "findsCluster"> {
  reader: "files";
  sizes: number[];
}

/** Undefined for a file that cannot be read, or not as plain data. It is then read again as any other. */
type PackedFile = { entry: string; part: Omit<Part, "report">; report: PackedReport }[] | undefined;

export async function readBundle({ sizes, ...plan }: BundlePlan, bytes: Uint8Array) {
  const opening = { ...plan, heldBytes: 0 };
  const packed: PackedFile[] = [];
  let at = 0;
  try {
    for (const size of sizes) {
      const outcomes = await readFile(inMemory(bytes.subarray(at, at + size)), opening);
      const parts = outcomes.flatMap((each) => ("part" in each && isPlain(each.part) ? each : []));
      packed.push(
        parts.length < outcomes.length
          ? undefined
          : parts.map(({ entry, part: { report, ...part } }) => ({
              entry,
              part,
              report: report.packed,
            })),
      );
      at += size;
    }
  } catch (error) {
    if (!(error instanceof OpeningError)) throw error;
  }
  return packed;
}

const isPlain = ({ log, supplement }: Part) => !log?.join && !supplement;

const inMemory = (bytes: Uint8Array) => ({
  async *content() {
    yield bytes;
  },
});

/** What came of each file. */
export async function readFiles(files: InputFile[], opening: Opening): Promise<Outcome[][]> {
  const { scanners, slice, settings, reopening, limits, findsCluster } = opening;
  const outcomes: Outcome[][] = [];
  const bundles = scanners && !slice ? bundlesOf(files, scanners) : [];
  const smallBytes = sum(
    bundles.flatMap(({ files, isSmall }) => (isSmall ? files : [])),
    sizeOf,
  );
  if (!scanners?.areWorthIt(smallBytes)) {
    for (const file of files) outcomes.push(await readFile(file, opening));
    return outcomes;
  }

  const unpacked = ({ entry, part, report }: NonNullable<PackedFile>[number]) => {
    const whole = { ...part, report: Report.of(report) };
    hold(whole, opening);
    return { entry, part: whole };
  };
  const queue = new InOrder<[InputFile[], PackedFile[]]>(async ([files, packed]) => {
    for (const [i, file] of files.entries())
      outcomes.push(packed[i]?.map(unpacked) ?? (await readFile(file, opening)));
  });
  scanners.startAnother();
  for (const { files, isSmall } of bundles) {
    // A file that the system refuses is left to `readFile`, which says why.
    const contents = isSmall ? await Promise.all(files.map(contentOf)).catch(() => []) : [];
    const sizes = contents.map(({ length }) => length);
    const plan: BundlePlan = { reader: "files", settings, reopening, limits, findsCluster, sizes };
    const bytes = joined(contents);
    const sent = isSmall ? scanners.scan<PackedFile[]>(plan, bytes) : undefined;
    queue.add(sent?.then((packed) => [files, packed]) ?? [files, await readBundle(plan, bytes)]);
    await queue.takeDownTo(isSmall ? scanners.mostWaiting : 0);
  }
  await queue.takeDownTo(0);
  return outcomes;
}

/** Small files that follow each other, up to about a segment's bytes. Any other file stands alone. */
function bundlesOf(files: InputFile[], scanners: Scanners) {
  const bundles: { files: InputFile[]; isSmall: boolean; bytes: number }[] = [];
  for (const file of files) {
    const isSmall = !file.entries && !!file.stored && !scanners.areWorthIt(sizeOf(file));
    const last = bundles.at(-1);
    const hasRoom =
      last?.isSmall && last.bytes < scanners.segmentBytes && last.files.length < MAX_FILES;
    if (isSmall && hasRoom) {
      last.files.push(file);
      last.bytes += sizeOf(file);
    } else bundles.push({ files: [file], isSmall, bytes: sizeOf(file) });
  }
  return bundles;
}

const sizeOf = ({ stored }: InputFile) => stored?.size ?? 0;

const contentOf = async (file: InputFile) =>
  new Uint8Array((await file.stored?.read(0, sizeOf(file))) ?? new ArrayBuffer(0));

import { remembered } from "../remembered";
import { plainName, wordsOf } from "../table/names";

/** Names that hardly any other table has. */
const DISTINCTIVE_NAMES = new Set(
  wordsOf(`ncpus alloccpus alloctres reqtres reqcpus reqmem nnodes allocnodes reqnodes elapsedraw
    timelimitraw maxrss totalcpu cputimeraw jobidraw nodelist derivedexitcode`),
);
const COMMON_NAMES = new Set(
  wordsOf(`jobid jobname user uid group gid account partition qos cluster state exitcode submit eligible
    start end elapsed timelimit suspended reserved planned cputime usercpu systemcpu priority ntasks
    constraints comment submitline workdir reason flags reservation wckey layout container extra`),
);
const FAMILIES =
  /^((ave|max|min)(cpu|disk|pages|rss|vmsize)|tresusage|consumedenergy|req(cpufreq|gres)|resv)/;

/** Free-text columns, which may contain the delimiter. The likeliest to do so come first. */
export const FREE_TEXT = wordsOf(
  "jobname submitline constraints comment admincomment systemcomment extra workdir nodelist alloctres reqtres",
);

/** Open XDMoD's shredder. */
const XDMOD =
  wordsOf(`JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End
  Elapsed ExitCode State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES Timelimit NodeList JobName`);
/** The HPC cost simulator of AWS, whose older files lack the last. */
const AWS =
  wordsOf(`State JobID ReqCPUS ReqMem ReqNodes Constraints Submit Eligible Start Elapsed Suspended End
  ExitCode DerivedExitCode AllocNodes NCPUS MaxDiskRead MaxDiskWrite MaxPages MaxRSS MaxVMSize CPUTime
  UserCPU SystemCPU TotalCPU Partition`);

export const mayLackLast = (names: string[]) => names.join() === AWS.join();

/** The durations that are read as numbers or not at all, so that their text is never needed. */
export const isClockColumn = (name: string) =>
  /^(elapsed|timelimit|totalcpu|cputime)$/.test(plainName(name));

export const isSacctName = remembered((name) => {
  const plain = plainName(name);
  return DISTINCTIVE_NAMES.has(plain) || COMMON_NAMES.has(plain) || FAMILIES.test(plain);
});

export function isSacctHeader(names: string[]): boolean {
  const plain = names.map(plainName).filter((name) => !/^\d*$/.test(name));
  const known = plain.filter(isSacctName);
  const looksLikeSacct =
    known.some((name) => DISTINCTIVE_NAMES.has(name)) ||
    (known.includes("jobid") &&
      ["elapsed", "state", "jobname", "timelimit"].some((name) => known.includes(name)));
  return looksLikeSacct && known.length >= Math.max(2, 0.7 * plain.length);
}

const DATE_OR_NONE = /^(\d{4}-\d\d-\d\d.*|\d{9,10}|[\d./]{8,10} [\d:]+|unknown|none|)$/i;
const CLOCK_OR_WORD = /^((\d+-)?\d+(:\d\d){1,2}(\.\d+)?|[a-z_]*|\d+)$/i;
const COUNT = /^([\d.]+[kmg]?)?$/i;
const PATTERNS = new Map([
  ["jobid", /^\d+([_+.]\S*)?$/],
  ["state", /^([a-z_]+\+?( by \d+)?)?$/i],
  ["exitcode", /^(\d+:\d+)?$/],
  ...wordsOf("submit eligible start end").map((name) => [name, DATE_OR_NONE] as const),
  ...wordsOf("elapsed timelimit totalcpu cputime suspended").map(
    (name) => [name, CLOCK_OR_WORD] as const,
  ),
  ...wordsOf("ncpus alloccpus reqcpus nnodes allocnodes reqnodes uid gid elapsedraw").map(
    (name) => [name, COUNT] as const,
  ),
]);

/** What a column's cells look like, where that is known. */
export const patternOf = (name: string) => PATTERNS.get(plainName(name));

/** The names of the two orders that tools export without a header. */
export function headlessSacctNames(rows: string[][]): string[] | undefined {
  return [XDMOD, AWS].find((names) => {
    const isRow = (cells: string[]) =>
      cells.length >= names.length - +mayLackLast(names) &&
      cells[names.indexOf("Submit")] !== "" &&
      names.every((name, i) => patternOf(name)?.test(cells[i].trim()) ?? true);
    return !rows.slice(0, 5).some(isSacctHeader) && rows.slice(0, 20).some(isRow);
  });
}

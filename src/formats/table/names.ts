import { SPREADSHEET_DAYS, unitsFor } from "../../trace/source-fields";
import { remembered } from "../remembered";

/** For each field, the known names of its column, the most reliable first. */
const KNOWN_NAMES: Record<string, string> = {
  id: "id jobid jobidraw jobnumber jobno jobnum jid idjob taskid job",
  name: "name jobname jnam taskname",
  submit: `submit submittime submissiontime submitted submittedtime submittedat submission submitdate
    submissiondate timesubmit tssubmit subtime arrival arrivaltime arrived arrivedat queuedat queued
    qtime qdate createdat created creationtime createtime`,
  start:
    "start starttime started startedat startingtime startdate timestart begin begintime launchtime",
  end: `end endtime ended endedat finish finishtime finished finishedat enddate timeend completedat
    completiontime stoptime`,
  eligible: "eligible eligibletime timeeligible",
  wait: "wait waittime waitingtime queuetime queuewait queuewaittime queueingtime waited",
  runtime: `runtime elapsedraw elapsed elapsedtime duration executiontime exectime runningtime run
    wallclock wallclocktime wallduration usedwalltime walltime`,
  requestedTime: `requestedtime reqtime timereq timelimit timelimitraw requestedwalltime reqwalltime
    walltimereq walltimelimit estimatedruntime runtimeestimate limit walltime`,
  processors: `processors ncpus alloccpus cpus cores ncores numcores numcpus cpunum cpucount corecount
    cpucores nprocs procs numprocs numprocessors allocatedprocessors allocatedcpus allocatedcores
    slots ncpu`,
  requestedProcessors: `requestedprocessors reqcpus reqprocs reqnprocs procreq requestedcpus
    requestedcores reqcores cpusreq`,
  nodes: "nodes nnodes allocnodes numnodes nodenum nodecount reqnodes",
  gpus: "gpus ngpus numgpus numgpu gpunum gpucount",
  cpuTime: "cputime totalcpu cput usedcputime",
  memory: "memory maxrss usedmemory memused memoryused maxmemory peakmemory mem",
  requestedMemory:
    "requestedmemory reqmem reqmemory memreq memoryreq memoryrequested memoryrequest",
  status: "status state jobstate jobstatus finalstate exitstate outcome",
  user: "user username owner usr userid iduser uid submitter",
  group: "group groupname groupid gid",
  account: "account accountname",
  project: "project projectname projectid",
  executable: "executable exe application app program executableid",
  queue: "queue queuename qname queueid",
  partition: "partition partitionname partitionid",
  qos: "qos",
  cluster: "cluster clustername",
  time: "time timestamp datetime date ts t epoch unixtime",
};

const UNIT_WORDS: Record<string, string> = {
  s: "s sec secs second seconds utc epoch unix ts",
  min: "min mins minute minutes",
  h: "h hr hrs hour hours",
  d: "d day days",
  ms: "ms msec millis milliseconds",
  us: "us usec microseconds",
  ns: "ns nanoseconds",
  [SPREADSHEET_DAYS]: "serial",
  B: "b bytes",
  KiB: "k kb kib",
  MiB: "m mb mib",
  GiB: "g gb gib",
  TiB: "tb tib",
};

export const wordsOf = (text: string) => text.split(/\s+/);
const NAMES_BY_FIELD = Object.entries(KNOWN_NAMES).map(
  ([field, names]) => [field, wordsOf(names)] as const,
);
const UNIT_OF_WORD = new Map(
  Object.entries(UNIT_WORDS).flatMap(([unit, words]) => wordsOf(words).map((word) => [word, unit])),
);

/** Lower-case letters and digits alone. */
export const plainName = remembered((name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, ""),
);

export const unitOfWord = (word: string) => UNIT_OF_WORD.get(plainName(word));

export interface Meaning {
  field: string;
  /** Lower is more reliable. */
  rank: number;
  unit?: string;
  isGuess?: boolean;
}

/** What a column of this name may be. A unit may follow, as in `Run time (h)` and `runtime_ms`. */
export const meaningsOf = remembered((name): Meaning[] => {
  const plain = plainName(name);
  const stem = plainName(name.replace(/[([].*[)\]]/, ""));
  return NAMES_BY_FIELD.flatMap(([field, names]) =>
    names.flatMap((knownName, rank) => {
      if (!plain.startsWith(knownName)) return [];
      const unit = UNIT_OF_WORD.get(plain.slice(knownName.length).replace(/^in/, ""));
      if (unit && unitsFor(field).includes(unit)) return { field, rank, unit };
      // Brackets that hold an unknown unit must not be passed over.
      const isQualified =
        stem === knownName && !/^(wait|runtime|requestedTime|cpuTime)$/.test(field);
      const isClock = stem === knownName && /[hm]:[ms]/i.test(name);
      return plain === knownName || isQualified || isClock ? { field, rank } : [];
    }),
  );
});

const PROCESSORS = "(processors|procs|n?cpus|cores|slots)";
const [NODES, GPUS] = ["n?nodes?", "n?gpus?"];
const TIME = "(wall )?(time|walltime|wallclock|clock|runtime|run time)";
const REQUESTED = "(req|requested|request|asked)";
const ALLOCATED = "(alloc|allocated|used)";

const qualified = (noun: string, qualifier: string) =>
  new RegExp(`^((num|n) )?(${noun} ${qualifier}|${qualifier} ${noun})$`);

/** Names that sites put together, the likelier first. pandas adds an x to a name that two tables share. */
const COMPOSED_NAMES: [string, RegExp][] = [
  ["processors", qualified(PROCESSORS, ALLOCATED)],
  ["requestedProcessors", qualified(PROCESSORS, REQUESTED)],
  ["processors", /^(cpu alloc|alloc cpu)$/],
  ["requestedProcessors", /^(cpu req|req cpu)$/],
  ["nodes", qualified(NODES, ALLOCATED)],
  ["nodes", qualified(NODES, REQUESTED)],
  ["gpus", qualified(GPUS, "(alloc|allocated)")],
  ["gpus", qualified(GPUS, REQUESTED)],
  ["runtime", qualified(TIME, "used")],
  ["requestedTime", qualified(TIME, `(${REQUESTED}|limit)`)],
  ["status", /^\w+ (status|state)$/],
  ...wordsOf("user group account project queue partition qos cluster").map(
    (field): [string, RegExp] => [
      field,
      new RegExp(`^(id ${field}|${field} (id|name|hash))( x)?$`),
    ],
  ),
];
const GUESSED_RANK = 100;

/** Guesses fields from a composed name, such as `gpus_req` or `account_id`. */
export const guessedMeanings = remembered((name): Meaning[] => {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return COMPOSED_NAMES.flatMap(([field, pattern], i) => {
    const unit = unitInName(name, field);
    const stem = words?.slice(0, unit ? -1 : undefined).join(" ") ?? "";
    return pattern.test(stem) ? { field, rank: GUESSED_RANK + i, unit, isGuess: true } : [];
  });
});

/** The unit that ends any name, as in `elapsed_min` and `Span [h]`. */
export function unitInName(name: string, field: string): string | undefined {
  const unit = unitOfWord(/[\s_([]([a-z]+)[)\]]?$/i.exec(name)?.[1] ?? "");
  return unit && unitsFor(field).includes(unit) ? unit : undefined;
}

/** A name that expressions can use, and that is not a key of `taken`. */
export function freeKey(name: string, taken: object): string {
  const words = name
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("%", " percent")
    .match(/[\p{L}\p{N}]+/gu);
  const word = /^[a-z]\w*$/.test(name) ? name : (words ?? []).join("_");
  const stem = /^\p{L}/u.test(word) ? word : `column${word}`;
  const isTaken = (key: string) => key in taken || /^(true|false|null|this|in|contains)$/.test(key);
  let key = stem;
  for (let n = 2; isTaken(key); n++) key = `${stem}_${n}`;
  return key;
}

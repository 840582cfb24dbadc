import { maxIndex, range } from "d3-array";
import { writeRequest } from "../../engines/resources/advice";
import { allClassesOf } from "../../engines/resources/all-classes";
import {
  contendedResources,
  peakCapacities,
  poolCodes,
  poolsIn,
} from "../../engines/resources/contention";
import { CAUSES, type Cause } from "../../engines/resources/wait-causes";
import { findingsTable } from "../../figures/findings";
import type { Table } from "../../figures/table";
import { spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { sumOf, tallyOf } from "../../query/aggregates";
import { inClasses, type RowSet, unsliced, within } from "../../query/row-set";
import { alikeInAll, alikeInBoth, ownerField } from "../../trace/alike";
import { howToGet } from "../../trace/fields";
import { counted, formatNumber, formatValue, inSentence, listed } from "../../trace/format";
import { hostIndexOf } from "../../trace/hosts";
import type { Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
import { type Scope, splitAmong, splitsBy } from "./causes";
import type { WaitsParameters } from "./declaration";

const BECAUSE: Record<Cause, string> = {
  held: "before they were eligible: on a dependency, a begin time, a hold or an array's throttle",
  "own-jobs": "behind their owner's other jobs, which left no room",
  full: "because there was no room for them",
  idle: "while there was room, so a limit, a reservation, fragmentation or a job ahead kept them back",
};

const ROOM_CAVEAT =
  "Room is judged against peak use, so it is overstated where the log lacks some of the jobs, partitions share nodes, or nodes were down.";

/** One owner's jobs in one partition are named if they did over this share of the waiting. */
const TELLING_SHARE = 1 / 3;
/** Their size is named if this share of them have it. */
const USUAL_SHARE = 0.9;

const percent = ({ clock }: Jobs, share: number) => formatValue(share, "share", clock);
const isPartitioned = (log: Jobs) => log.has("partition") || poolsIn(log).names.length > 1;

const writeAmount = (jobs: Jobs, { id }: Resource, amount: number) =>
  id === "nodes" ? counted(amount, "node") : writeRequest(jobs, id, amount);

/** How many nodes a pool's jobs ran on. */
const nodesIn = cached((log: Jobs, pool: number) => {
  const { codes, texts } = log.texts("hosts");
  const rows = unsliced(inClasses(poolCodes(log, log), poolsIn(log).names.length, [pool]));
  const { names, starts, firsts, ends } = hostIndexOf(texts);
  const isUsed = new Uint8Array(names.length);
  for (const [list, jobs] of tallyOf(rows, codes, texts.length).entries())
    for (let run = starts[list]; jobs > 0 && run < starts[list + 1]; run++)
      isUsed.fill(1, firsts[run], ends[run]);
  return isUsed.filter(Boolean).length;
});

/** As in "to gpu, a partition of 4 nodes". */
function describePool(log: Jobs, pool: number): string {
  const nodes = log.has("hosts") ? nodesIn(log, pool) : 0;
  const [[resource], [peak]] = [contendedResources(log), peakCapacities(log)[pool]];
  const size =
    nodes > 0
      ? `of ${nodes === 1 ? "one node" : counted(nodes, "node")}`
      : `that ran at most ${writeAmount(log, resource, peak)} at once`;
  return isPartitioned(log)
    ? `to ${poolsIn(log).names[pool]}, a partition ${size}`
    : `to a machine ${size}`;
}

/** As in " of 8 cores", or nothing if their sizes differ. */
function describeSize({ jobs, whole }: Scope, rows: RowSet): string {
  const resources = contendedResources(whole).filter(({ id }) => id !== "memory");
  if (resources.length === 0) return "";
  const { codes, count, firsts } = alikeInAll(
    jobs,
    resources.map(({ size }) => size),
  );
  const counts = tallyOf(rows, codes, count);
  const usual = maxIndex(counts);
  const amounts = resources.flatMap((resource) => {
    const amount = jobs.values(resource.size)[firsts[usual]];
    return amount > 0 ? writeAmount(jobs, resource, amount) : [];
  });
  if (counts[usual] < USUAL_SHARE * rows.count || amounts.length === 0) return "";
  const size = listed.format(amounts);
  return counts[usual] < rows.count ? `, nearly all of ${size},` : ` of ${size}`;
}

/** The owner and the partition with the most waiting under a cause, if they stand out. */
function ownerFindings(scope: Scope, cause: number, among?: RowSet): string[] {
  const { jobs, whole, parts } = scope;
  const field = ownerField(whole);
  if (!jobs.has(field)) return [];
  const [owners, poolOf] = [allClassesOf(jobs, field), poolCodes(jobs, whole)];
  const { codes, count, firsts } = alikeInBoth(poolOf, owners.codes, owners.texts.length);
  const seconds = tallyOf(among, codes, count, parts[cause]);
  const worst = maxIndex(seconds);
  const [job, share] = [firsts[worst], seconds[worst] / sumOf(among, parts[cause]).sum];
  if (!(share > TELLING_SHARE) || !owners.pick(owners.codes[job])) return [];
  const rows = within(among, unsliced(inClasses(codes, count, [worst])));
  return [
    `One ${inSentence(owners.label)}, ${owners.texts[owners.codes[job]]}, sent ${counted(rows.count, "job")}${describeSize(scope, rows)} ${describePool(whole, poolOf[job])}, and ${rows.count > 1 ? "they" : "it"} did ${percent(jobs, share)} of that waiting.`,
  ];
}

function classFindings(scope: Scope, rows?: RowSet): string[] {
  const { jobs, classes } = scope;
  const splits = splitsBy(scope, rows, classes.codes, classes.texts.length);
  const waited = range(splits.length).filter((code) => splits[code].total > 0);
  if (waited.length < 2) return [];
  const worst = maxIndex(splits, ({ total }) => total);
  const [{ total, main, hours }, all] = [splits[worst], splitAmong(scope, rows)];
  const reason =
    main === all.main
      ? ""
      : `, and ${percent(jobs, hours[main] / total)} of that ${BECAUSE[CAUSES[main]]}`;
  return [
    `By ${inSentence(classes.label)}, the jobs of ${classes.name(worst)} waited most: ${percent(jobs, total / all.total)} of all hours${reason}.`,
  ];
}

export function findingsOf(scope: Scope, among?: RowSet): Table {
  const [{ jobs }, rows] = [scope, unsliced(among)];
  const { hours, total, main } = splitAmong(scope, rows);
  const share = hours[main] / total;
  const subject = rows ? "The selected jobs" : "Jobs";
  const findings =
    total > 0
      ? [
          `${subject} ${share > 0.5 ? "mostly" : "most often"} waited ${BECAUSE[CAUSES[main]]}.`,
          `That is ${percent(jobs, share)} of the ${formatNumber(total)} hours that they waited.`,
          ...ownerFindings(scope, main, rows),
          ...classFindings(scope, rows),
          ...(CAUSES[main] === "idle" ? [ROOM_CAVEAT] : []),
        ]
      : [`No ${rows ? "selected " : ""}job is known to have waited.`];
  return findingsTable(jobs.clock, { Waits: findings });
}

export function notesOf({ jobs, whole, classes, parts }: Scope, { by }: WaitsParameters): string[] {
  const [withWait, split] = [jobs.values("wait"), parts[0]].map((each) => spreadOf(each).known);
  const resources = listed.format(contendedResources(whole).map(({ label }) => inSentence(label)));
  const place = isPartitioned(whole) ? "its partition's jobs" : "the log's jobs";
  const notes = [
    `A job had room if the ${resources} that it asked for, with those in use, came to no more than ${place} ever held at once${whole.machineSize ? `, or than the machine's ${counted(whole.machineSize, "processor")}` : ""}.`,

    jobs.count < whole.count && "Jobs that the rules remove still take up room.",
    classes.by !== by &&
      jobs.has(classes.by) &&
      `No job has a value for ${by}, so the classes are by ${classes.by}.`,
    !whole.has("eligible") &&
      `The log does not say when jobs became eligible, so time on hold counts under the other causes. ${howToGet("eligible")}`,
    !whole.has(ownerField(whole)) &&
      "The log names no users, so waiting behind one's own jobs counts as a full partition.",
    withWait < jobs.count &&
      `Left out ${counted(jobs.count - withWait, "job")} with no known wait, such as those that never started.`,
    split < withWait && `Left out ${counted(withWait - split, "job")} of unknown size.`,
  ];
  return notes.filter((note) => note !== false);
}

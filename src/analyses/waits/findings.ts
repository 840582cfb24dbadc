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
import { sumOf, tallyOf } from "../../query/aggregates";
import { inClasses, type RowSet, unsliced, within } from "../../query/row-set";
import { alikeInAll, alikeInBoth, ownerField } from "../../trace/alike";
import { namesIn } from "../../trace/expression/parse";
import { howToGet } from "../../trace/fields";
import { counted, formatNumber, inSentence, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { classSplits, percent, type Scope, splitAmong, unsizedCount } from "./causes";
import type { WaitsParameters } from "./declaration";
import { idleFindings } from "./idle";
import { isPartitioned, nodesIn } from "./pools";

const BECAUSE: Record<Cause, string> = {
  held: "before they were eligible: on a dependency, a begin time, a hold or an array's throttle",
  "own-jobs": "behind their owner's other jobs, which left no room",
  full: "because there was no room for them",
  idle: "while use was below its peak, for a reason that the log does not show",
};

/** A slice by these still has the jobs that shared a partition. */
const TIMES_AND_PLACES = ["submit", "start", "end", "partition", "cluster"];

/** One owner's jobs in one partition are named if they did over this share of the waiting. */
const TELLING_SHARE = 1 / 3;
/** Their size is named if this share of them have it. */
const USUAL_SHARE = 0.9;

/** As in "to gpu, a partition of 4 nodes". */
function describePool(log: Jobs, pool: number): string {
  const nodes = log.has("hosts") ? nodesIn(log, [pool]).filter(Boolean).length : 0;
  const [[resource], [peak]] = [contendedResources(log), peakCapacities(log)[pool]];
  const size =
    nodes > 0
      ? `of ${nodes === 1 ? "one node" : counted(nodes, "node")}`
      : `that ran at most ${writeRequest(log, resource.id, peak)} at once`;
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
    return amount > 0 ? writeRequest(jobs, resource.id, amount) : [];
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
  const { codes, count, firsts } = alikeInBoth(
    { codes: poolOf, count: poolsIn(whole).names.length },
    { codes: owners.codes, count: owners.texts.length },
  );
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
  const splits = classSplits(scope, rows);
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
          ...(CAUSES[main] === "idle" ? idleFindings(scope, rows) : []),
          ...ownerFindings(scope, main, rows),
          ...classFindings(scope, rows),
        ]
      : [`No ${rows ? "selected " : ""}job is known to have waited.`];
  const { slice } = scope.whole;
  const partial = `This is a slice of the log, so it cannot show how full the machine was. Open the whole log, and use a rule in place of ${slice?.join(" and ")}.`;
  const lacksOthers = slice?.some((each) =>
    namesIn(each).some((name) => !TIMES_AND_PLACES.includes(name)),
  );
  return findingsTable(jobs.clock, { ...(lacksOthers && { Slice: [partial] }), Waits: findings });
}

export function notesOf(scope: Scope, { by }: WaitsParameters): string[] {
  const { jobs, whole, classes } = scope;
  const [withWait, unsized] = [spreadOf(jobs.values("wait")).known, unsizedCount(jobs, whole)];
  const resources = listed.format(contendedResources(whole).map(({ label }) => inSentence(label)));
  const place = isPartitioned(whole) ? "its partition's jobs" : "the log's jobs";
  const notes = [
    `Use was below its peak for a job if the ${resources} that it asked for, with those in use, came to no more than ${place} ever held at once${whole.machineSize ? `, or than the machine's ${counted(whole.machineSize, "processor")}` : ""}.`,

    whole.slice !== undefined &&
      `Only a slice of the log is open, so the other jobs take up no room.`,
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
    unsized > 0 && `Left out ${counted(unsized, "job")} of unknown size.`,
  ];
  return notes.filter((note) => note !== false);
}

import { writeWaste } from "../../engines/resources/advice";
import { findingsTable } from "../../figures/findings";
import type { Table } from "../../figures/table";
import type { RowSet } from "../../query/row-set";
import { classesOf, fallbackGroupingNotes, largestFirst } from "../../trace/classes";
import { hasStates, MEASURED_RESOURCES, type MeasuredResource } from "../../trace/efficiency";
import { howToGet } from "../../trace/fields";
import { counted, formatNumber, formatValue, inSentence, whole } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES } from "../../trace/resources";
import type { EfficiencyParameters } from "./declaration";
import {
  DEATH,
  deathsAmong,
  idleByClass,
  MEASURES,
  mainPattern,
  patternsByClass,
  type Scope,
  unmeasuredNote,
  usageOf,
} from "./measures";

/** Where this share of the jobs died out of memory, that matters more than any idle time. */
const ALARMING_DEATHS = 0.1;

const percent = ({ clock }: Jobs, share: number) => formatValue(share, "share", clock);

function idleFindings(scope: Scope, rows?: RowSet): string[] {
  const { jobs, classes, shown } = scope;
  const use = usageOf(jobs, shown, rows);
  if (use.jobs === 0) return [`No selected job records its ${MEASURES[shown].use}.`];
  const basis = `the ${formatNumber(use.held)} held by the ${counted(use.jobs, rows ? "selected job" : "job")} with a known ${MEASURES[shown].use}`;
  const total = `There were ${writeWaste(shown, use.idle)}, ${percent(jobs, use.idle / use.held)} of ${basis}.`;
  const byClass = idleByClass(scope, shown, rows);
  const [worst, next] = largestFirst(byClass);
  if (worst === undefined) return [total];
  const pattern = mainPattern(patternsByClass(scope, shown, "idle", rows)(worst), byClass[worst]);
  const owner =
    next === undefined
      ? ""
      : `The jobs of ${classes.name(worst)} left the most, ${percent(jobs, byClass[worst] / use.idle)} of them.`;
  const habit =
    pattern && `Of those hours, ${percent(jobs, pattern.share)} are from jobs that ${pattern.did}.`;
  return [total, owner, habit || "", pattern?.remedy ?? ""].filter(Boolean);
}

function deathFindings(scope: Scope, deaths: number, rows?: RowSet): string[] {
  const { jobs, classes, measured } = scope;
  const { share = NaN } = measured.includes("memory") ? usageOf(jobs, "memory", rows) : {};
  const inClass = patternsByClass(scope, "memory", "jobs", rows);
  const byClass = Float64Array.from(classes.texts, (_, code) => inClass(code)[DEATH]);
  const [worst, next] = largestFirst(byClass);
  return [
    `${whole.format(deaths)} of ${counted(rows?.count ?? jobs.count, rows ? "selected job" : "job")} died out of memory.`,
    ...(next === undefined
      ? []
      : [`Of those, ${classes.name(worst)} had the most: ${whole.format(byClass[worst])}.`]),
    Number.isNaN(share)
      ? "Such jobs need to ask for more."
      : `Such jobs need to ask for more, and they count in the memory efficiency of ${percent(jobs, share)}.`,
  ];
}

export function findingsOf(scope: Scope, { resource }: EfficiencyParameters, rows?: RowSet): Table {
  const { jobs, shown } = scope;
  const deaths = deathsAmong(jobs, rows);
  const wanted = MEASURED_RESOURCES.find((of) => of === resource && of !== shown);
  const idle = {
    [RESOURCES[shown].label]: [
      ...idleFindings(scope, rows),
      ...(wanted ? [unmeasuredNote(jobs, wanted)] : []),
    ],
  };
  if (!(deaths > 0)) return findingsTable(jobs.clock, idle);
  const died = { "Out of memory": deathFindings(scope, deaths, rows) };
  const isAlarming = deaths >= ALARMING_DEATHS * (rows?.count ?? jobs.count);
  return findingsTable(jobs.clock, isAlarming ? { ...died, ...idle } : { ...idle, ...died });
}

/** For a hint: the jobs that a figure rests on. */
export const basisOf = (jobs: Jobs, of: MeasuredResource, rows?: RowSet) =>
  `${counted(usageOf(jobs, of, rows).jobs, rows ? "selected job" : "ended job")} with a known ${MEASURES[of].use}`;

export function notesOf(
  { jobs, measured }: Scope,
  { by, resource }: EfficiencyParameters,
): string[] {
  const bases = MEASURED_RESOURCES.map((of) =>
    measured.includes(of)
      ? `Idle ${inSentence(RESOURCES[of].hoursLabel)} are those of the ${basisOf(jobs, of)}, of ${whole.format(jobs.count)}.`
      : unmeasuredNote(jobs, of),
  );
  return [
    ...fallbackGroupingNotes(classesOf(jobs, by, resource), by),
    ...bases,
    ...(measured.includes("gpus")
      ? ["Slurm records the peak of GPU use, so idle GPU time is a lower bound."]
      : []),
    ...(hasStates(jobs)
      ? []
      : [`The log does not say which jobs died out of memory. ${howToGet("state")}`]),
  ];
}

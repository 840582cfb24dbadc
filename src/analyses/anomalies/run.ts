import type { Result, RunContext } from "../../contracts/analysis";
import { findingsTable } from "../../figures/findings";
import { classesOf, fallbackGroupingNotes } from "../../trace/classes";
import { type FoundJobs, numberColumn } from "../../trace/columns";
import { formatNumber, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { resourceOf } from "../../trace/resources";
import type { AnomaliesParameters } from "./declaration";
import { effectsIn } from "./effects";
import { type Anomaly, mainEvents, mainHint, rankAsEvents } from "./events";
import { flurriesAndGaps, shiftsAndOutliers } from "./findings";
import { KINDS, type Kind } from "./kinds";
import { failureBursts, outages, waitRises } from "./operations";
import { kindTables, rankedTable } from "./tables";

/** In order of rank. */
export type Anomalies = (Anomaly & FoundJobs)[];

const COLUMNS = { shift: "afterShift", flurry: "flurry", outlier: "outlier", gap: "gap" };

export function run(
  jobs: Jobs,
  { by, sensitivity, shifts, resource }: AnomaliesParameters,
  context: RunContext<Anomalies>,
): Result<Anomalies> {
  const classes = classesOf(jobs, by, resource);
  jobs.require("runtime", "the search for shifts");
  const strictness = 2 ** ((3 - sensitivity) / 2);
  const findings = [
    ...shiftsAndOutliers(jobs, classes, shifts, strictness, context.onProgress),
    ...[flurriesAndGaps, outages, failureBursts, waitRises].flatMap((find) =>
      find(jobs, strictness),
    ),
  ];
  const effectOf = effectsIn(jobs, resourceOf(jobs, resource));
  const found: Anomalies = rankAsEvents(findings, effectOf, jobs.count);
  const byKind = Object.fromEntries(
    Object.keys(KINDS).map((kind) => [
      kind,
      found.filter((each) => each.kind === kind).sort((a, b) => b.strength - a.strength),
    ]),
  ) as Record<Kind, Anomalies>;
  const ranks = (label: string, kind: keyof typeof COLUMNS) => {
    const values = new Float64Array(jobs.count).fill(NaN);
    for (const [i, finding] of byKind[kind].entries()) {
      if (!finding.isExact) finding.tieBreak = `${COLUMNS[kind]} == ${i + 1}`;
      for (const row of finding.newLevel ?? finding.rows) values[row] = i + 1;
    }
    return numberColumn(label, "identifier", values);
  };
  const [shift, anomaly] = [0, 1].map(() => new Float64Array(jobs.count).fill(NaN));
  for (const { rows, newLevel = rows, facts } of byKind.shift)
    shift[newLevel[0]] = Number(facts.factor);
  for (const [i, { rows }] of found.entries()) anomaly[rows[0]] ||= i + 1;
  const main = mainEvents(found.map((each, i) => ({ ...each, rank: i + 1 }))).map(
    ({ sentence }) => sentence,
  );
  return {
    values: {
      shifts: byKind.shift.length,
      flurries: jobs.has("user") ? byKind.flurry.length : NaN,
      outliers: byKind.outlier.length,
      gaps: byKind.gap.length,
      outages: jobs.has("wait") ? byKind.outage.length : NaN,
      failureBursts: jobs.has("status") ? byKind.failures.length : NaN,
      waitRises: jobs.has("wait") ? byKind.rise.length : NaN,
      events: found.filter(({ partOf }) => !partOf).length,
    },
    columns: {
      shift: { ...numberColumn("Shift", "ratio", shift), within: classes.by },
      afterShift: ranks("After shift", "shift"),
      flurry: ranks("Flurry", "flurry"),
      outlier: ranks("Outlier", "outlier"),
      gap: ranks("After gap", "gap"),
      anomaly: {
        ...numberColumn("Anomaly", "identifier", anomaly),
        findings: found.map(({ kind, sentence, select, tieBreak }) => ({
          kind,
          sentence,
          select,
          tieBreak,
        })),
      },
    },
    tables: [
      findingsTable(jobs.clock, { Events: main.length > 0 ? main : [`${mainHint(0)}.`] }),
      ...kindTables(jobs, classes.column.label, byKind),
      rankedTable(jobs, found),
    ],
    notes: [
      ...fallbackGroupingNotes(classes, by),
      ...conventions(inSentence(classes.column.label), strictness, shifts === "lasting"),
    ],
    model: found,
  };
}

function conventions(noun: string, strictness: number, mustLast: boolean): string[] {
  const times = (threshold: number) => formatNumber(threshold * strictness);
  const factor = (threshold: number) => formatNumber(threshold ** strictness);
  return [
    `Shifts are sought for each ${noun} with at least 30 positive run times (PELT, after Killick et al.), and kept where the median changes by a factor of ${factor(2)} or more${mustLast ? " and the change lasts" : ""}.`,
    `A flurry is a run of days on each of which one user submits at least ${times(100)} jobs and ${times(5)} times the workload's median day, or a run of busy hours of which one has ${times(100)} jobs and ${times(20)} times the median hour (after Tsafrir and Feitelson).`,
    `An outlier lies over ${times(5)} median absolute deviations of ln(run time), and a factor of ${factor(10)}, from the median of its class's jobs between two shifts, and hardly any of those has a similar run time.`,
    `A gap has no submission for over ${times(24)} h, and ${times(10)} times the 99th percentile of the inter-arrival time.`,
    `In an outage or drain, use stays under ${formatNumber(20 / strictness)}% of its median for ${times(3)} h or more, and at least ${times(10)} jobs are left waiting.`,
    `A burst of failures has an hour with at least ${times(20)} failures and ${times(10)} times the usual number, and an unusual share of the jobs that end in it fail.`,
    `A rise in waits multiplies them by ${factor(3)} or more, for at least seven days.`,
    "Anomalies are ranked by the largest change that excluding their jobs makes to a headline figure, or for an outage or a rise in waits to the mean wait. The other jobs keep their recorded waits.",
  ];
}

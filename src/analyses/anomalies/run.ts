import type { Result, RunContext } from "../../contracts/analysis";
import { classesOf, fallbackGroupingNotes } from "../../trace/classes";
import { type FoundJobs, numberColumn } from "../../trace/columns";
import { formatNumber, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { AnomaliesParameters } from "./declaration";
import { type Finding, flurriesAndGaps, type Kind, shiftsAndOutliers } from "./findings";
import { kindTables, rankedTable } from "./tables";

/** Strongest first. */
export type Anomalies = (Finding & FoundJobs)[];

const COLUMNS = { shift: "afterShift", flurry: "flurry", outlier: "outlier", gap: "gap" };

export function run(
  jobs: Jobs,
  { by, sensitivity, resource }: AnomaliesParameters,
  context: RunContext<Anomalies>,
): Result<Anomalies> {
  const classes = classesOf(jobs, by, resource);
  jobs.require("runtime", "the search for shifts");
  const strictness = 2 ** ((3 - sensitivity) / 2);
  const found: Anomalies = [
    ...shiftsAndOutliers(jobs, classes, strictness, context.onProgress),
    ...flurriesAndGaps(jobs, strictness),
  ].sort((a, b) => b.strength - a.strength);
  const ofKind = (kind: Kind) => found.filter((finding) => finding.kind === kind);
  const byKind = {
    shift: ofKind("shift"),
    flurry: ofKind("flurry").sort((a, b) => b.rows.length - a.rows.length),
    outlier: ofKind("outlier"),
    gap: ofKind("gap"),
  };
  const ranks = (label: string, kind: Kind) => {
    const values = new Float64Array(jobs.count).fill(NaN);
    for (const [i, finding] of byKind[kind].entries()) {
      if (!finding.isExact) finding.tieBreak = `${COLUMNS[kind]} == ${i + 1}`;
      for (const row of finding.rows) values[row] = i + 1;
    }
    return numberColumn(label, "identifier", values);
  };
  const [shift, anomaly] = [0, 1].map(() => new Float64Array(jobs.count).fill(NaN));
  for (const { rows, facts } of byKind.shift) shift[rows[0]] = Number(facts.factor);
  for (const [i, { rows }] of found.entries()) anomaly[rows[0]] ||= i + 1;
  return {
    values: {
      shifts: byKind.shift.length,
      flurries: jobs.has("user") ? byKind.flurry.length : NaN,
      outliers: byKind.outlier.length,
      gaps: byKind.gap.length,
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
    tables: [...kindTables(jobs, classes.column.label, byKind), rankedTable(jobs, found)],
    notes: [
      ...fallbackGroupingNotes(classes, by),
      ...conventions(inSentence(classes.column.label), strictness),
    ],
    model: found,
  };
}

function conventions(noun: string, strictness: number): string[] {
  const times = (threshold: number) => formatNumber(threshold * strictness);
  const factor = (threshold: number) => formatNumber(threshold ** strictness);
  return [
    `Shifts are sought for each ${noun} with at least 30 positive run times (PELT, after Killick et al.), and kept where the median changes by a factor of ${factor(2)} or more.`,
    `A flurry is a run of days on each of which one user submits at least ${times(100)} jobs, and ${times(5)} times the workload's median number of jobs per day (after Tsafrir and Feitelson).`,
    `An outlier lies over ${times(5)} median absolute deviations of ln(run time), and a factor of ${factor(10)}, from the median of its segment (its class's jobs between two change points), and the segment has hardly any similar run times.`,
    `A gap has no submission for over ${times(24)} h, and ${times(10)} times the 99th percentile of the inter-arrival time.`,
  ];
}

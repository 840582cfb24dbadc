import { columnsOf, type Table } from "../../figures/table";
import type { Jobs } from "../../trace/jobs";
import type { Anomaly } from "./events";
import type { Finding } from "./findings";
import { KINDS, type Kind } from "./kinds";

export function kindTables(
  { clock }: Jobs,
  classLabel: string,
  byKind: Record<Kind, Finding[]>,
): Table[] {
  const table = (
    kind: Kind,
    title: string,
    hint: string,
    columns: Parameters<typeof columnsOf>[0],
  ) => ({
    id: KINDS[kind].table,
    title,
    hint,
    clock,
    columns: columnsOf({ rank: ["Rank", "identifier"], ...columns }),
    rows: byKind[kind].map(({ facts }, i) => ({ rank: i + 1, ...facts })),
  });
  return [
    table("shift", "Shifts", "Lasting changes in a class's median run time, strongest first", {
      class: [classLabel, "text"],
      submit: ["From", "time"],
      id: ["First job", "identifier"],
      medianBefore: ["Before", "duration"],
      medianAfter: ["After", "duration"],
      factor: ["Factor", "ratio"],
      jobs: ["Jobs", "count"],
    }),
    table("flurry", "Flurries", "Surges of jobs from one user, largest first", {
      user: ["User", "text"],
      from: ["From", "time"],
      to: ["To", "time"],
      jobs: ["Jobs", "count"],
      share: ["Share of jobs", "share"],
    }),
    table("outlier", "Outliers", "Single jobs far from their neighbours' median, farthest first", {
      class: [classLabel, "text"],
      submit: ["Submitted", "time"],
      id: ["Job", "identifier"],
      runtime: ["Run time", "duration"],
      median: ["Local median", "duration"],
    }),
    table("gap", "Gaps", "Periods with no submission, longest first", {
      from: ["From", "time"],
      to: ["To", "time"],
      length: ["Length", "duration"],
    }),
    table(
      "outage",
      "Outages and drains",
      "Periods of little use while jobs waited, longest first",
      {
        from: ["From", "time"],
        to: ["To", "time"],
        length: ["Length", "duration"],
        use: ["Share of the usual use", "share"],
        jobs: ["Jobs left waiting", "count"],
      },
    ),
    table(
      "failures",
      "Bursts of failures",
      "Hours in which unusually many jobs failed, largest first",
      {
        from: ["From", "time"],
        to: ["To", "time"],
        jobs: ["Failed jobs", "count"],
        share: ["Share of the jobs that ended", "share"],
        otherwise: ["Share at other times", "share"],
      },
    ),
    table("rise", "Rises in waits", "Weeks of longer waits than before, most added waiting first", {
      from: ["From", "time"],
      to: ["To", "time"],
      meanBefore: ["Mean wait before", "duration"],
      meanAfter: ["Mean wait", "duration"],
      jobs: ["Jobs", "count"],
    }),
  ];
}

export function rankedTable({ clock }: Jobs, findings: Anomaly[]): Table {
  return {
    id: "anomalies",
    title: "Anomalies",
    hint: "Each event once, the greatest effect first, and then the other findings of those events",
    clock,
    columns: columnsOf({
      rank: ["Rank", "identifier"],
      kind: ["Kind", "text"],
      sentence: ["What happened", "text"],
      jobs: ["Jobs", "count"],
      figure: ["Figure that changes most", "text"],
      effect: ["Change without it", "share"],
      partOf: ["Part of", "identifier"],
    }),
    rows: findings.map(({ kind, sentence, rows, effect, partOf }, i) => ({
      rank: i + 1,
      kind,
      sentence,
      jobs: kind === "gap" ? 0 : rows.length,
      figure: effect.figure || null,
      effect: effect.change,
      partOf: partOf ?? null,
    })),
  };
}

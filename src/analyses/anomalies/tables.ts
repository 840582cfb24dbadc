import { columnsOf, type Table } from "../../figures/table";
import type { Jobs } from "../../trace/jobs";
import type { Finding, Kind } from "./findings";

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
    id: title.toLowerCase(),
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
  ];
}

export function rankedTable({ clock }: Jobs, findings: Finding[]): Table {
  return {
    id: "anomalies",
    title: "Anomalies",
    hint: "Strongest first",
    clock,
    columns: columnsOf({
      rank: ["Rank", "identifier"],
      kind: ["Kind", "text"],
      sentence: ["What happened", "text"],
      jobs: ["Jobs", "count"],
    }),
    rows: findings.map(({ kind, sentence, rows }, i) => ({
      rank: i + 1,
      kind,
      sentence,
      jobs: kind === "gap" ? 0 : rows.length,
    })),
  };
}

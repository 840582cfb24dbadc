import { cached } from "../../math/cache";
import { indicesWhere } from "../../math/order";
import type { FoundJobs } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import type { Layer, Mark } from "../figure";

const COLUMN = "anomaly";
/** More would hide the jobs. */
const MAX_MARKED = 40;

export interface MarkedAnomaly extends Mark {
  kind: string;
  /** Its first job. */
  row: number;
}

export function anomalyPick(label: string, { select, tieBreak }: FoundJobs): string {
  return tieBreak ? `${select} && ${label}.${tieBreak}` : select;
}

/** What the latest search for anomalies found among these jobs, in order of rank. */
export const markedAnomalies = cached((jobs: Jobs): MarkedAnomaly[] => {
  const column = jobs.find(COLUMN);
  if (column?.kind !== "number") return [];
  const { values, findings } = column;
  const qualified = jobs
    .names()
    .find((name) => name.endsWith(`.${COLUMN}`) && jobs.find(name) === column);
  if (!findings || !qualified) return [];
  return Array.from(indicesWhere(jobs.count, (row) => values[row]))
    .sort((a, b) => values[a] - values[b])
    .map((row) => {
      const finding = findings[values[row] - 1];
      const select = anomalyPick(qualified.split(".")[0], finding);
      return { kind: finding.kind, row, note: [finding.sentence], select };
    });
});

/** Rings around the first anomalies for which `place` returns a position. */
export function anomalyRings(
  jobs: Jobs,
  place: (marked: MarkedAnomaly) => { x: number; y: number } | undefined,
): Layer[] {
  const marks = [];
  for (const marked of markedAnomalies(jobs)) {
    // These are periods, of which the first job says nothing.
    if (marked.kind === "outage" || marked.kind === "rise") continue;
    const spot = place(marked);
    if (spot && marks.push({ ...spot, note: marked.note, select: marked.select }) === MAX_MARKED)
      break;
  }
  if (marks.length === 0) return [];
  return [
    {
      kind: "points",
      name: "Anomaly",
      colour: "alert",
      radius: 4,
      ringed: true,
      marks,
      uses: [COLUMN],
    },
  ];
}

/** For a chart of amounts over time, in which only flurries and gaps show. */
export function anomalyFlags(jobs: Jobs): Layer[] {
  const submit = jobs.values("submit");
  const marks = markedAnomalies(jobs)
    .filter(({ kind }) => kind === "flurry" || kind === "gap")
    .slice(0, MAX_MARKED)
    .map(({ row, note, select }) => ({ x: submit[row], note, select }));
  return marks.length > 0
    ? [{ kind: "markers", name: "Flurry or gap", colour: "alert", marks, uses: [COLUMN] }]
    : [];
}

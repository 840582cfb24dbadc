import { groups } from "d3-array";
import { coreHoursCut } from "../../engines/scheduling/prepare";
import type { Schedule } from "../../engines/scheduling/schedule";
import { timeAxis } from "../../figures/charts/axes";
import { findingsTable } from "../../figures/findings";
import { deferredIfSelected, type Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { cached } from "../../math/cache";
import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import { rowSetOf } from "../../query/row-set";
import { counted, formatValue, listed } from "../../trace/format";
import { coreHoursOf, type Jobs } from "../../trace/jobs";
import { describeRemoval, metricsTable, poolsTable } from "./comparison";
import { meanMetrics } from "./metrics";
import {
  type ComparedSchedule,
  comparedSchedules,
  countedIn,
  importedSchedules,
  replaysOf,
  type SimulationRun,
} from "./pages/compared";
import { curvesPage } from "./pages/curves";
import { deadlinesPage } from "./pages/deadlines";
import { gainsPage } from "./pages/gains";
import { recordPage } from "./pages/record";
import { schedulesPage } from "./pages/schedules";
import { asksForDeadlines } from "./parameters";

export { run } from "./run";

/** `prefix` starts the id of every figure on that page. */
const PAGES = [
  { prefix: "", make: schedulesPage },
  { prefix: "gains-", make: gainsPage },
  { prefix: "deadlines-", make: deadlinesPage },
  { prefix: "curves-", make: curvesPage },
  { prefix: "record-", make: recordPage },
];

export function present(runs: SimulationRun[], viewport: Viewport) {
  const all = comparedSchedules(runs);
  const fidelity = all.find(({ onNodes }) => onNodes?.fidelity)?.onNodes?.fidelity;
  const trust = fidelity ? [fidelity.verdict, ...fidelity.details] : [];
  const cautions = [...new Set(runs.flatMap(({ result }) => result.model.cautions ?? []))];
  const findings = findingsTable(runs[0].jobs.clock, {
    ...verdictsOf(runs),
    Trust: trust,
    "Your columns": cautions,
  });
  // Only a replay on nodes has the last page.
  const count = PAGES.length - Number(!all.some(({ onNodes }) => onNodes));
  const sought = viewport.only?.figure ?? viewport.seek;
  const page = sought
    ? PAGES.findLastIndex(({ prefix }) => sought.startsWith(prefix))
    : (viewport.page ?? 0) % count;
  const zoomBounds = spanOf(all);
  const x = timeAxis("Time", ...(viewport.zoom ?? zoomBounds));
  const frame = { source: "schedule", clock: runs[0].jobs.clock, x, zoomBounds };
  const { tables, ...rest } = PAGES[page].make(all, frame, viewport);
  const withDeadlines =
    PAGES[page].make === deadlinesPage || runs.some((run) => asksForDeadlines(run.parameters));
  const { refusals } = importedSchedules(runs);
  return {
    ...rest,
    notes: refusals,
    tables: {
      metrics: deferredIfSelected(runs[0].selection, () => scores(all, withDeadlines)),
      ...tables,
      pools: byPool(all),
      machine: machines(runs, refusals),
      findings: findings.rows.length > 0 ? findings : undefined,
    },
    pages: { page, count },
  };
}

/** A paragraph for each run that has a verdict. It names its run if there are several such. */
function verdictsOf(runs: SimulationRun[]): Record<string, string[]> {
  const judged = runs.filter(({ result }) => result.model.verdict?.length);
  const topics = judged.map(({ label, result }) => {
    const [first, ...rest] = result.model.verdict ?? [];
    return [`${label} against EASY`, [judged.length > 1 ? `${label}: ${first}` : first, ...rest]];
  });
  return Object.fromEntries(topics);
}

/** Which machine each run replayed. Runs with the same one share a paragraph. */
function machines(runs: SimulationRun[], refusals: string[]): Table {
  const alike = groups(runs, ({ result }) => result.model.machine.join());
  const topics = alike.map(([, ownRuns]) => {
    const labels = listed.format(ownRuns.map(({ label }) => label));
    const [first, ...rest] = ownRuns[0].result.model.machine;
    return [labels, [alike.length > 1 ? `${labels}: ${first}` : first, ...rest]];
  });
  const refused = refusals.map((refusal, i) => [`Not scored (${i + 1})`, [refusal]]);
  const table = findingsTable(runs[0].jobs.clock, Object.fromEntries([...refused, ...topics]));
  return { ...table, id: "machine", title: "The machine" };
}

/** Mean waits by pool, using the pools of the first run that has several. */
function byPool(all: ComparedSchedule[]) {
  const divided = all.find(
    ({ records, schedule, onNodes }) => records && !onNodes && schedule.pools.length > 1,
  );
  return (
    divided &&
    deferredIfSelected(divided.run.selection, () =>
      poolsTable(
        divided.jobs.clock,
        divided.schedule,
        all.map((each) => ({ name: each.name, replays: replaysOf(each) })),
        countedIn(divided),
      ),
    )
  );
}

/** The share of the log's core-hours that the rules keep but the run does not score. */
function leftOutBy({ jobs, rows, shared, schedule, run }: ComparedSchedule): number {
  return Math.max(0, coreHoursLost(shared, jobs, rows, schedule)) / coreHoursOf(run.whole) || 0;
}

const coreHoursLost = cached((shared: Mask, jobs: Jobs, rows: Uint32Array, schedule: Schedule) => {
  const scored = totals(gather(jobs.values("coreHours"), rows), shared).sum || 0;
  return coreHoursOf(jobs) - scored + (totals(coreHoursCut(jobs, rows, schedule), shared).sum || 0);
});

function scores(all: ComparedSchedule[], withDeadlines: boolean): Table {
  const [{ jobs, shared, run, selected }] = all;
  const metrics = all.map((each) => ({
    schedule: each.name,
    ...meanMetrics(replaysOf(each), countedIn(each)),
  }));
  const ownRuns = all.filter(({ records }) => records);
  const shares = groups(ownRuns, (each) => formatValue(leftOutBy(each), "share", jobs.clock));
  const lost = shares.map(([share, runs]) =>
    shares.length > 1 ? `${share} (${runs.map(({ name }) => name).join(", ")})` : share,
  );
  const count = rowSetOf(shared).count;
  const scope = `All are scored on the same ${counted(count, "job")}. ${describeRemoval(1 - coreHoursOf(jobs) / coreHoursOf(run.whole), jobs.clock)} The replay left out ${listed.format(lost)}${ownRuns.some(({ onNodes }) => !onNodes) ? ", including work cut off at the requested time" : ""}${all.some((each) => replaysOf(each).length > 1) ? ". A run on nodes gives the mean of its replays, and its charts over time show the most typical one" : ""}`;
  return {
    ...metricsTable(jobs.clock, metrics, withDeadlines),
    hint: selected
      ? `${scope}. Utilisation covers the whole schedule, and the other metrics cover the selected jobs`
      : scope,
    colours: all.map(({ colour }) => colour),
  };
}

function spanOf(all: ComparedSchedule[]): [number, number] {
  const spans = all.map(({ schedule }) => schedule.span);
  return [Math.min(...spans.map(({ from }) => from)), Math.max(...spans.map(({ to }) => to))];
}

import { chosenIn } from "../../math/mask";
import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import type { Presentation, Viewport } from "../../result/analysis";
import { counted, formatValue } from "../../result/format";
import type { Table } from "../../result/table";
import { timeAxis } from "../charts/axes";
import { coreHoursOf, metricsTable, removedByRules } from "./comparison";
import {
  type Compared,
  comparedSchedules,
  countedIn,
  type ShownSimulation,
} from "./pages/compared";
import { curvesPage } from "./pages/curves";
import { deadlinesPage } from "./pages/deadlines";
import { gainsPage } from "./pages/gains";
import { schedulesPage } from "./pages/schedules";
import { metricsOf } from "./schedule";

/** Each with what its figures' ids start with. */
const PAGES = [
  { prefix: "", make: schedulesPage },
  { prefix: "gains-", make: gainsPage },
  { prefix: "deadlines-", make: deadlinesPage },
  { prefix: "curves-", make: curvesPage },
];

export function present(runs: ShownSimulation[], viewport: Viewport): Presentation {
  const all = comparedSchedules(runs);
  const sought = viewport.only?.figure ?? viewport.seek;
  const page = sought
    ? PAGES.findLastIndex(({ prefix }) => sought.startsWith(prefix))
    : (viewport.page ?? 0);
  const zoomBounds = spanOf(all);
  const x = timeAxis("Time", ...(viewport.zoom ?? zoomBounds));
  const frame = { source: "schedule", clock: runs[0].jobs.clock, x, zoomBounds };
  const { tables, ...rest } = PAGES[page].make(all, frame, viewport);
  return {
    ...rest,
    stats: [],
    tables: [scores(all), ...tables],
    pages: { page, count: PAGES.length },
  };
}

function scores(all: Compared[]): Table {
  const [{ jobs, rows, shared, run, selected }] = all;
  const metrics = all.map((each) => {
    const mask = countedIn(each);
    return {
      schedule: each.name,
      ...jobs.memo(mask, `metrics of ${each.name}`, () => metricsOf(each.schedule, mask)),
    };
  });
  const scope = jobs.memo(shared, "scope", () => {
    const scored = gather(rows, chosenIn(shared));
    const lost = Math.max(
      0,
      coreHoursOf(jobs) - (totals(gather(jobs.numbers("coreHours"), scored)).sum || 0),
    );
    return `All are scored on the same ${counted(scored.length, "job")}. ${removedByRules(run.whole, jobs)} The replay left out ${formatValue(lost / coreHoursOf(run.whole), "share", jobs.clock)}`;
  });
  return {
    ...metricsTable(jobs.clock, metrics),
    hint: selected
      ? `${scope}. Utilisation is of the whole schedule, and the rest of the selected jobs`
      : scope,
    colours: all.map(({ colour }) => colour),
  };
}

function spanOf(all: Compared[]): [number, number] {
  const ends = all.map(({ jobs, schedule }) =>
    jobs.memo(schedule, "end", () => totals(schedule.end).max || 0),
  );
  return [Math.min(...all.map(({ schedule }) => schedule.submit[0])), Math.max(...ends)];
}

import { sort } from "d3-array";
import { bandAxis, linearAxis } from "../../../figures/charts/axes";
import type { Figure, Layer } from "../../../figures/figure";
import { deferredIfSelected } from "../../../figures/presentation";
import { columnsOf, type Table } from "../../../figures/table";
import { meanInterval } from "../../../math/intervals";
import { counted, formatDuration, inSentence } from "../../../trace/format";
import { meansByClass } from "../on-nodes/fidelity";
import { type ComparedSchedule, countedIn, replaysOf } from "./compared";
import { gpuFigures, queueFigure, utilisationFigure } from "./over-time";
import type { SimulatePage } from "./schedules";

const MOST_DRAWN = 12;
const MOST_LISTED = 1000;

/** The replays beside the record: mean waits by partition and by account, and the queue and use over time. */
export const recordPage: SimulatePage = (all, frame, viewport) => {
  const [{ jobs, run }] = all;
  const fields = ["partition", jobs.has("account") ? "account" : "user"].filter((by) =>
    jobs.has(by),
  );
  const byClass = fields.map((by) => ({ by, classes: classesIn(all, by) }));
  return {
    figures: {
      others: byClass.map(({ by, classes }) => waitsFigure(all, by, classes)),
      overTime: deferredIfSelected(run.selection, () =>
        [
          queueFigure(all, frame, viewport),
          utilisationFigure(all, frame, viewport),
          ...gpuFigures(all, frame, viewport),
        ].map((figure) => ({ ...figure, id: `record-${figure.id}` })),
      ),
    },
    tables: { classes: byClass.map(({ by, classes }) => waitsTable(all, by, classes)) },
  };
};

/** The classes with most jobs first, each with every schedule's mean wait and its interval. */
function classesIn(all: ComparedSchedule[], by: string) {
  const means = all.map((each) => {
    const waits = replaysOf(each).map(({ wait }) => wait);
    const found = meansByClass(each.jobs, by, each.rows, countedIn(each), waits);
    return new Map(found.map((one) => [one.name, one]));
  });
  return sort(means[0].values(), ({ count }) => -count).map(({ name, count, select }) => ({
    name,
    count,
    select,
    waits: means.map((each) => meanInterval(each.get(name)?.means ?? [])),
  }));
}

type Classes = ReturnType<typeof classesIn>;

function waitsFigure(all: ComparedSchedule[], by: string, classes: Classes): Figure {
  const [{ jobs }] = all;
  const drawn = classes.slice(0, MOST_DRAWN);
  const noun = inSentence(jobs.label(by));
  const layers = all.map(
    ({ name, colour }, i): Layer => ({
      kind: "bars",
      along: "y",
      beside: true,
      name,
      colour,
      marks: drawn.map(({ waits, ...each }, row) => {
        const { mean, low, high } = waits[i];
        const interval =
          low < high ? ` (${formatDuration(Math.max(0, low))} to ${formatDuration(high)})` : "";
        const note = [
          each.name,
          `${name}: ${formatDuration(mean)}${interval}`,
          counted(each.count, "job"),
        ];
        return { from: row, to: row + 1, value: mean || 0, select: each.select, note };
      }),
    }),
  );
  return {
    id: `record-by-${by}`,
    source: by,
    title: `Mean wait by ${noun}`,
    hint: `${classes.length > drawn.length ? `The ${drawn.length} with most jobs, in` : "In"} the record and over each run's replays`,
    tip: "Click one to select its jobs",
    clock: jobs.clock,
    x: linearAxis(
      "Mean wait",
      "duration",
      drawn.flatMap(({ waits }) => waits.map(({ mean }) => mean)),
    ),
    y: bandAxis(
      jobs.label(by),
      drawn.map(({ name }) => name),
      "down",
    ),
    layers,
    legend: true,
    missing: drawn.length > 0 ? undefined : "None of the selected jobs was replayed.",
  };
}

function waitsTable(all: ComparedSchedule[], by: string, classes: Classes): Table {
  const [{ jobs }] = all;
  const listed = classes.slice(0, MOST_LISTED);
  const parts = all.flatMap(({ name, onNodes }, i) =>
    (onNodes && onNodes.replays.length > 1
      ? (["mean", "low", "high"] as const)
      : (["mean"] as const)
    ).map((part) => ({
      i,
      part,
      key: `${name} ${part}`,
      label: { mean: name, low: "95% interval, from", high: "To" }[part],
      unit: "duration" as const,
    })),
  );
  return {
    id: `waits-by-${by}`,
    title: `Each ${inSentence(jobs.label(by))}'s mean wait`,
    tip: "Click a row to select its jobs",
    clock: jobs.clock,
    sortable: true,
    columns: [
      ...columnsOf({ class: [jobs.label(by), "text"], jobs: ["Jobs", "count"] }),
      ...parts.map(({ key, label, unit }) => ({ key, label, unit })),
    ],
    rows: listed.map(({ name, count, waits }) => ({
      class: name,
      jobs: count,
      ...Object.fromEntries(parts.map(({ key, i, part }) => [key, Math.max(0, waits[i][part])])),
    })),
    picks: { source: by, expressions: listed.map(({ select }) => select) },
  };
}

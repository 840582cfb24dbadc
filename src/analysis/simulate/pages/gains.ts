import { min } from "d3-array";
import { tally } from "../../../math/bins";
import { chosenIn } from "../../../math/mask";
import { gather } from "../../../math/order";
import { totals } from "../../../math/statistics";
import type { Figure, LayerOf } from "../../../result/figure";
import { USUAL_GROUPINGS } from "../../../result/grouping-names";
import { columnsOf, type Table } from "../../../result/table";
import { logAxis, signedAxis } from "../../charts/axes";
import { type Dimension, dimensionOf, sizeClasses } from "../../charts/dimensions";
import { classesOf, largestFirst } from "../../groups/classes";
import { type Compared, countedIn } from "./compared";
import type { Page } from "./schedules";

const BANDS = 8;
const MOST_USERS = 1000;

/** A schedule's values for the counted jobs. */
interface Aligned extends Pick<Compared, "name" | "colour"> {
  wait: Float64Array;
  slowdown: Float64Array;
  /** In wait, from the baseline. */
  change: Float64Array;
}

function meansBy(binOf: Int32Array, bins: number, values: Float64Array): Float64Array {
  const counts = tally(binOf, bins);
  return tally(binOf, bins, undefined, values).map((sum, bin) => sum / counts[bin]);
}

/** Who waits less than under a baseline, and who more: by size, length, volume and user. */
export const gainsPage: Page = (all, { clock }, { options }) => {
  const baseline =
    all.find(({ name }) => name === options?.against) ??
    all.find(({ name }) => name === "easy") ??
    all[0];
  const chosen = (each: Compared, values: Float64Array) =>
    gather(values, chosenIn(countedIn(each)));
  const before = chosen(baseline, baseline.schedule.wait);
  const aligned = all.map((each): Aligned => {
    const [wait, slowdown] = [each.schedule.wait, each.schedule.slowdown].map((values) =>
      chosen(each, values),
    );
    return { ...each, wait, slowdown, change: wait.map((waited, job) => waited - before[job]) };
  });
  const others = aligned.filter(({ name }) => name !== baseline.name);
  const { jobs } = baseline;
  const rows = gather(baseline.rows, chosenIn(countedIn(baseline)));
  const dimensions = Object.entries({
    size: sizeClasses(jobs, BANDS),
    length: dimensionOf(jobs, "runtime", { scale: "log", bins: BANDS }, "gains"),
    volume: dimensionOf(jobs, "coreHours", { scale: "log", bins: BANDS }, "gains"),
  });

  function linesOf(
    { bins, binOf }: Dimension,
    schedules: Aligned[],
    measure: "change" | "slowdown",
  ) {
    const bands = gather(binOf, rows);
    const layers = schedules.map(({ name, colour, [measure]: values }): LayerOf<"line"> => {
      const marks = Array.from(meansBy(bands, bins.length, values), (y, i) => ({ x: i + 0.5, y }));
      return { kind: "line", name, colour, marks: marks.filter(({ y }) => !Number.isNaN(y)) };
    });
    return { layers, values: layers.flatMap(({ marks }) => marks.map(({ y }) => y)) };
  }
  const common = (id: string, { axis }: Dimension) => ({
    id,
    source: id,
    clock,
    x: axis,
    legend: true,
    titledAxes: true,
  });
  const changes = dimensions.map(([by, dimension]): Figure => {
    const { layers, values } = linesOf(dimension, others, "change");
    const zero = [dimension.axis.from, dimension.axis.to].map((x) => ({ x, y: 0 }));
    return {
      ...common(`gains-by-${by}`, dimension),
      title: `Change in wait, by ${by}`,
      hint: `Mean wait less that under ${baseline.name}; below the line, jobs gain`,
      y: signedAxis("Change in mean wait", "duration", values),
      layers: [
        { kind: "line", name: baseline.name, colour: baseline.colour, guide: true, marks: zero },
        ...layers,
      ],
      missing: others.length > 0 ? undefined : "It takes a second schedule. Run another policy.",
    };
  });
  const slowdowns = dimensions.map(([by, dimension]): Figure => {
    const { layers, values } = linesOf(dimension, aligned, "slowdown");
    return {
      ...common(`gains-slowdown-by-${by}`, dimension),
      title: `Slowdown, by ${by}`,
      hint: "Mean bounded slowdown; lower is better",
      y: logAxis("Mean bounded slowdown", "number", Float64Array.of(1, ...values)).axis,
      layers,
    };
  });

  const users = USUAL_GROUPINGS.some((field) => jobs.has(field))
    ? classesOf(jobs, "user")
    : undefined;
  const [userOf, count] = users
    ? [gather(users.column.codes, rows), users.column.texts.length]
    : [new Int32Array(), 0];
  const byUser = others.map(({ change }) => meansBy(userOf, count, change));
  const summary: Table = {
    id: "gains",
    title: `Against ${baseline.name}`,
    hint: "How many jobs wait less and how many more, and how many users do on average",
    clock,
    columns: columnsOf({
      schedule: ["Schedule", "text"],
      gain: ["Jobs that gain", "share"],
      lose: ["Jobs that lose", "share"],
      change: ["Change in mean wait", "duration"],
      bestGain: ["Greatest gain", "duration"],
      worstLoss: ["Greatest loss", "duration"],
      usersGain: ["Users who gain", "count"],
      usersLose: ["Users who lose", "count"],
    }),
    rows: others.map(({ name, change }, i) => {
      const { mean, max } = totals(change);
      const signed = (values: Float64Array, sign: number) =>
        values.filter((value) => Math.sign(value) === sign).length;
      return {
        schedule: name,
        gain: signed(change, -1) / change.length,
        lose: signed(change, 1) / change.length,
        change: mean,
        bestGain: Math.max(0, -(min(change) ?? 0)),
        worstLoss: Math.max(0, max),
        usersGain: users ? signed(byUser[i], -1) : null,
        usersLose: users ? signed(byUser[i], 1) : null,
      };
    }),
    colours: others.map(({ colour }) => colour),
  };
  if (!users) return { figures: [...changes, ...slowdowns], tables: [summary] };

  const [counts, waited] = [tally(userOf, count), meansBy(userOf, count, before)];
  const listed = largestFirst(counts).slice(0, MOST_USERS);
  const table: Table = {
    id: "gains-by-user",
    title: `Change in mean wait, by ${users.by}`,
    hint: `Each schedule's mean wait less that under ${baseline.name}`,
    tip: "Click a row to select its jobs",
    clock,
    sortable: true,
    columns: [
      ...columnsOf({
        user: [users.column.label, "text"],
        jobs: ["Jobs", "count"],
        before: [`Mean wait (${baseline.name})`, "duration"],
      }),
      ...others.map(({ name }) => ({
        key: `${name} change`,
        label: name,
        unit: "duration" as const,
      })),
    ],
    rows: listed.map((code) => ({
      user: users.column.texts[code],
      jobs: counts[code],
      before: waited[code],
      ...Object.fromEntries(others.map(({ name }, i) => [`${name} change`, byUser[i][code]])),
    })),
    picks: { source: users.by, expressions: listed.map(users.pick) },
  };
  return { figures: [...changes, ...slowdowns], tables: [summary, table] };
};

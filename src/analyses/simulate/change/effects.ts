import { mean, sort } from "d3-array";
import { columnsOf, type Table } from "../../../figures/table";
import { pairedDifference } from "../../../math/intervals";
import { sumOf } from "../../../query/aggregates";
import type { RowSet } from "../../../query/row-set";
import { formatDuration, inSentence, listed } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { meansByClass } from "../on-nodes/fidelity";

const MOST_LISTED = 1000;
const MOST_NAMED = 3;

/** Some jobs' waits in each replay without and with a change. Replay i of both had the same chances. */
export interface Paired {
  rows: Uint32Array;
  before: Float64Array[];
  after: Float64Array[];
}

function effectOf(before: number[], after: number[]) {
  const { difference, low, high } = pairedDifference(after, before);
  const outcome = high < 0 ? "gains" : low > 0 ? "loses" : "no clear change";
  return { before: mean(before) ?? NaN, after: mean(after) ?? NaN, difference, low, high, outcome };
}

export function totalEffect({ before, after }: Paired) {
  const means = (replays: Float64Array[]) => replays.map((wait) => sumOf(undefined, wait).mean);
  return effectOf(means(before), means(after));
}

export const groupingsIn = (jobs: Jobs) =>
  ["partition", "account", "qos", "user"].filter(
    (by) => jobs.has(by) && jobs.texts(by).texts.length > 1,
  );

/** The classes whose total wait changes most come first. */
export function effectsBy(
  jobs: Jobs,
  { rows, before, after }: Paired,
  by: string,
  selected?: RowSet,
) {
  const effects = meansByClass(jobs, by, rows, selected, [...before, ...after]).map(
    ({ means, ...rest }) => ({
      ...rest,
      ...effectOf(means.slice(0, before.length), means.slice(before.length)),
    }),
  );
  return sort(effects, ({ count, difference }) => -Math.abs(count * difference));
}

export function describeEffects(jobs: Jobs, paired: Paired, what: string): string[] {
  const { before, after, low, high, outcome } = totalEffect(paired);
  const [from, to] = [before, after].map(formatDuration);
  const [least, most] = [low, high]
    .map(Math.abs)
    .sort((a, b) => a - b)
    .map(formatDuration);
  const answer =
    outcome === "no clear change"
      ? `With ${what}, the mean wait does not clearly change: ${to} against ${from}.`
      : `With ${what}, the mean wait ${outcome === "gains" ? "falls" : "rises"} from ${from} to ${to}, by ${least === most ? least : `${least} to ${most} (95% interval)`}.`;
  const byClass = groupingsIn(jobs)
    .slice(0, 2)
    .flatMap((by) =>
      ["gains", "loses"].flatMap((wanted) => {
        const some = effectsBy(jobs, paired, by).filter(({ outcome }) => outcome === wanted);
        const named = some
          .slice(0, MOST_NAMED)
          .map(
            ({ name, before, after }) =>
              `${name} (${formatDuration(before)} to ${formatDuration(after)})`,
          );
        if (some.length > MOST_NAMED) named.push(`${some.length - MOST_NAMED} more`);
        const noun = inSentence(jobs.label(by)) + (some.length > 1 ? "s" : "");
        return some.length > 0
          ? `Waits get ${wanted === "gains" ? "shorter" : "longer"} for the ${noun} ${listed.format(named)}.`
          : [];
      }),
    );
  return [answer, ...byClass];
}

export function effectsTable(jobs: Jobs, paired: Paired, selected?: RowSet): Table {
  const all = groupingsIn(jobs).flatMap((by) =>
    effectsBy(jobs, paired, by, selected)
      .slice(0, MOST_LISTED)
      .map((each) => ({ by, ...each })),
  );
  return {
    id: "effects",
    title: "Who gains and who loses",
    hint: `Mean waits over ${paired.before.length} paired replays. A class gains or loses only if its interval excludes zero`,
    tip: "Click a row to select its jobs",
    clock: jobs.clock,
    sortable: true,
    columns: columnsOf({
      class: ["Class", "text"],
      by: ["Kind", "text"],
      jobs: ["Jobs", "count"],
      before: ["Unchanged", "duration"],
      after: ["Changed", "duration"],
      difference: ["Difference", "duration"],
      low: ["95% interval, from", "duration"],
      high: ["To", "duration"],
      outcome: ["Outcome", "text"],
    }),
    rows: all.map(({ name, count, select, ...rest }) => ({ class: name, jobs: count, ...rest })),
    picks: { source: "effects", expressions: all.map(({ select }) => select) },
  };
}

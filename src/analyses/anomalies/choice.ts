import { sum } from "d3-array";
import type { RunView } from "../../contracts/analysis";
import { anomalyPick } from "../../figures/charts/anomaly-marks";
import { CLASS_SOURCE } from "../../figures/charts/small-multiples";
import type { Exclusion, Menu, Viewport } from "../../figures/presentation";
import { cached } from "../../math/cache";
import { indicesWhere } from "../../math/order";
import { tallyOf } from "../../query/aggregates";
import { amongRows, type RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { anyOf, not, picksOf } from "../../trace/expression/compose";
import { counted } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { AnomaliesParameters } from "./declaration";
import { type Anomaly, mainEvents, mainHint } from "./events";
import { KINDS, MAIN } from "./kinds";
import type { Anomalies } from "./run";

const KIND_OPTION = "anomalyKind";
/** Only an anomaly's pick has such a test. A brush writes `submit <`. */
const ANOMALY_PICK = /\bsubmit (<=|==) /;

export interface RankedFinding extends Anomaly {
  /** Its rank among all the anomalies found, from 1. */
  rank: number;
  /** The expression that selects its jobs. */
  pick: string;
}

const ranked = cached((anomalies: Anomalies, label: string) => {
  const all = anomalies.map(
    (finding, i): RankedFinding => ({ ...finding, rank: i + 1, pick: anomalyPick(label, finding) }),
  );
  return { all, byPick: new Map(all.map((each) => [each.pick, each])) };
});

/** The jobs of one anomaly after another, each with that anomaly's index. */
const membersOf = cached((anomalies: Anomalies) => {
  const count = sum(anomalies, ({ rows }) => rows.length);
  const [members, anomalyOf] = [new Uint32Array(count), new Int32Array(count)];
  let at = 0;
  for (const [i, { rows }] of anomalies.entries()) {
    members.set(rows, at);
    anomalyOf.fill(i, at, at + rows.length);
    at += rows.length;
  }
  return { members, anomalyOf };
});

/** The anomalies that pass the selection and the Kind menu, and which of those the user picked. */
export function chooseAnomalies(
  { jobs, label, selection, result }: RunView<AnomaliesParameters, Anomalies>,
  { options, only }: Viewport,
) {
  const { all, byPick } = ranked(result.model, label);
  function withJobsIn(rows?: RowSet): RankedFinding[] {
    if (!rows) return all;
    const { members, anomalyOf } = membersOf(result.model);
    const counts = tallyOf(amongRows(rows, members), anomalyOf, all.length);
    return all.filter((_, i) => counts[i] > 0);
  }
  const kind = options?.[KIND_OPTION];
  const ofKind = (some: RankedFinding[], wanted = kind) =>
    some.filter((each) => !wanted || wanted === MAIN || each.kind === wanted);

  // Picking an anomaly must not narrow the list, or a second could not be picked. Picking a class
  // or brushing does narrow it.
  const ownPicks = picksOf(selection.expressionOf(CLASS_SOURCE));
  const underOtherCharts = withJobsIn(selection.rows(CLASS_SOURCE));
  const selected = withJobsIn(selection.rows());
  const ofAnyKind = ownPicks.every((pick) => byPick.has(pick)) ? underOtherCharts : selected;
  const offered = ofKind(ofAnyKind);

  const picks = selection.clauses.flatMap(({ expression }) => picksOf(expression));
  const picked = picks.flatMap((pick) => offered.find((each) => each.pick === pick) ?? []);
  const chosen = picked.length > 0 ? [...new Set(picked)] : ofKind(selected).slice(0, 1);
  const main = mainEvents(ofAnyKind);
  const listed =
    kind === MAIN
      ? offered.filter((each) => main.includes(each) || chosen.includes(each))
      : offered;
  // A pin or a link may pick an anomaly that another search found. It still shows those jobs.
  const isOfOtherSearch = ownPicks.some((pick) => ANOMALY_PICK.test(pick) && !byPick.has(pick));
  const pickedJobs = isOfOtherSearch ? selectedJobs(jobs, selection.rows()) : undefined;
  // A pinned figure with no kind comes from project format 1, where the close-up ignored class
  // picks and brushes.
  const inCloseUp =
    only && kind === undefined
      ? (underOtherCharts.find(({ pick }) => pick === ownPicks.at(-1)) ?? underOtherCharts.at(0))
      : chosen.at(-1);

  const menu: Menu = {
    name: KIND_OPTION,
    label: "Kind",
    value: kind ?? "",
    choices: [
      [MAIN, `those that matter (${main.length})`],
      ["", `all findings (${ofAnyKind.length})`],
      ...Object.entries(KINDS).map(([value, { plural }]): [string, string] => [
        value,
        `${plural} (${ofKind(ofAnyKind, value).length})`,
      ]),
    ],
  };
  return {
    listed,
    chosen: pickedJobs ? [] : chosen,
    inCloseUp: pickedJobs ?? inCloseUp,
    inMultiples: ofKind(underOtherCharts),
    pickedJobs,
    menu,
    hint: kind === MAIN ? mainHint(main.length) : undefined,
  };
}

const selectedJobs = cached((jobs: Jobs, selected: RowSet | undefined) => {
  const rows = indicesWhere(jobs.count, (row) => selected?.has(row));
  return rows.length > 0
    ? { rows, sentence: `${counted(rows.length, "job")} selected` }
    : undefined;
});

/** A rule that excludes each anomaly, and the selection with those anomalies' picks removed. */
export function exclusionOf(anomalies: RankedFinding[], { clauses }: Selection): Exclusion {
  const stays = (pick: string) => !anomalies.some((each) => each.pick === pick);
  return {
    noun: anomalies.length > 1 ? `${anomalies.length} anomalies` : KINDS[anomalies[0].kind].noun,
    rules: anomalies.map(({ kind, what, pick }) => ({
      name: `Exclude the ${KINDS[kind].noun}: ${what}`,
      expression: not(pick),
    })),
    clauses: clauses.map(({ source, expression }) => ({
      source,
      expression: anyOf(picksOf(expression).filter(stays)),
    })),
  };
}

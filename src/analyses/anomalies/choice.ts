import { sum } from "d3-array";
import type { RunView } from "../../contracts/analysis";
import { anomalyPick } from "../../figures/charts/anomaly-marks";
import { CLASS_SOURCE } from "../../figures/charts/small-multiples";
import type { Exclusion, Menu, Viewport } from "../../figures/presentation";
import { cached } from "../../math/cache";
import { tallyOf } from "../../query/aggregates";
import { amongRows, type RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { anyOf, not, picksOf } from "../../trace/expression/compose";
import type { AnomaliesParameters } from "./declaration";
import type { Finding } from "./findings";
import type { Anomalies } from "./run";

const KIND_OPTION = "anomalyKind";
const KINDS = {
  "": "all kinds",
  shift: "shifts",
  flurry: "flurries",
  outlier: "outliers",
  gap: "gaps",
};

export interface RankedFinding extends Finding {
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
  { label, selection, result }: RunView<AnomaliesParameters, Anomalies>,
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
    some.filter((each) => !wanted || each.kind === wanted);

  // Picking an anomaly must not narrow the list, or a second could not be picked. Picking a class
  // or brushing does narrow it.
  const ownPicks = picksOf(selection.expressionOf(CLASS_SOURCE));
  const underOtherCharts = withJobsIn(selection.rows(CLASS_SOURCE));
  const selected = withJobsIn(selection.rows());
  const ofAnyKind = ownPicks.every((pick) => byPick.has(pick)) ? underOtherCharts : selected;
  const listed = ofKind(ofAnyKind);

  const picked = selection.clauses
    .flatMap(({ expression }) => picksOf(expression))
    .flatMap((pick) => listed.find((each) => each.pick === pick) ?? []);
  const chosen = picked.length > 0 ? [...new Set(picked)] : ofKind(selected).slice(0, 1);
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
    choices: Object.entries(KINDS).map(([value, name]) => [
      value,
      `${name} (${ofKind(ofAnyKind, value).length})`,
    ]),
  };
  return { listed, chosen, inCloseUp, inMultiples: ofKind(underOtherCharts), menu };
}

/** A rule that excludes each anomaly, and the selection with those anomalies' picks removed. */
export function exclusionOf(anomalies: RankedFinding[], { clauses }: Selection): Exclusion {
  const stays = (pick: string) => !anomalies.some((each) => each.pick === pick);
  return {
    noun: anomalies.length > 1 ? `${anomalies.length} anomalies` : anomalies[0].kind,
    rules: anomalies.map(({ kind, sentence, pick }) => ({
      name: `Exclude the ${kind}: ${sentence}`,
      expression: not(pick),
    })),
    clauses: clauses.map(({ source, expression }) => ({
      source,
      expression: anyOf(picksOf(expression).filter(stays)),
    })),
  };
}

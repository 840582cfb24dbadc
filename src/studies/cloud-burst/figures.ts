import { groups, max, sum } from "d3-array";
import { linearAxis, tightAxis } from "../../figures/charts/axes";
import { guide } from "../../figures/charts/lines";
import type { Colour, Figure, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { equals } from "../../trace/expression/compose";
import { counted } from "../../trace/format";
import { stackedFigure } from "../charts/bars";
import { pointChoice } from "../charts/fronts";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { elapsedAxis, figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import { shareText } from "../frame/words";
import type { Assumptions, MetricId } from "./declaration";
import type { Phase } from "./fleet";
import { type suitabilityOf, VERDICTS } from "./suitability";

export const PHASES: { id: Phase; name: string; colour: Colour }[] = [
  { id: "busy", name: "Running jobs", colour: "selected" },
  { id: "idle", name: "Idle", colour: "all" },
  { id: "booting", name: "Booting", colour: 0 },
];

/** The results for one fleet size and spot share. */
export interface Choice
  extends Record<"cost" | "makespan", Record<"mean" | "low" | "high", number>> {
  fleet: number;
  spotShare: number;
  onTime: number;
  course: { phases: Float64Array[]; stays: LaneInterval[]; lastEnd: number; end: number };
}

export interface Detail {
  deadline: number;
  choices: Choice[];
  /** The index in `choices` of the configuration that the parameters give. */
  own: number;
  repeats: number;
  suitability: ReturnType<typeof suitabilityOf>;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

const spotName = (share: number) => (share > 0 ? `${shareText(share)} spot` : "On demand");
const nameOf = ({ fleet, spotShare }: Choice) =>
  `${counted(fleet, "instance")}, ${spotName(spotShare).toLowerCase()}`;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, clock } = outcome;
  const points = detail.choices.map((each) => ({
    x: each.makespan.mean,
    y: each.cost.mean,
    name: nameOf(each),
  }));
  const choice = pointChoice(viewport, "Cluster", points, detail.own);
  const shown = detail.choices[choice.chosen];
  const { stays, end } = shown.course;
  const billed = scores.policies.filter(({ id }) => id !== "recorded");
  const parts = { useful: "selected", lost: "alert", overhead: 0, idle: "all" } as const;
  const costOf = (verdict: string) =>
    sum(detail.suitability, (job) => (job.verdict === verdict ? job.cost : 0));
  return {
    menus: [choice.menu],
    figures: [
      stackedFigure(
        {
          id: "cost-parts",
          title: "Cost breakdown by policy",
          hint: "Overhead is booting, checkpoints, the slower network and the head node",
        },
        clock,
        { x: scores.metrics.cost, y: { label: "Policy", rows: billed.map(({ name }) => name) } },
        (Object.keys(parts) as (keyof typeof parts)[]).map((part) => ({
          name: scores.metrics[part].label,
          colour: parts[part],
          values: billed.map(({ id }) => scores.mean(part, id)),
        })),
      ),
      stackedFigure(
        {
          id: "suitability",
          title: "Cost by cloud suitability",
          hint: "Total on-demand cost of the jobs in each class",
        },
        clock,
        { x: { label: "Cost on demand", unit: "number" }, y: { label: "Verdict", rows: VERDICTS } },
        [{ name: "Cost on demand", colour: "selected", values: VERDICTS.map(costOf) }],
      ),
      frontFigure(outcome, choice),
      lifeCycleFigure(outcome, shown),
      lanesFigure(
        {
          id: "schedule",
          title: `Schedule (${nameOf(shown)})`,
          hint: "Jobs on each instance. A replacement takes the row of a lost instance, and small jobs share a row",
        },
        clock,
        {
          x: elapsedAxis(end),
          y: { label: "Instance", lanes: 1 + (max(stays, ({ lane }) => lane) ?? 0) },
          kinds: [
            { name: "Ran to its end", colour: "selected" },
            { name: "Interrupted", colour: "alert" },
          ],
          intervals: stays,
        },
        viewport,
      ),
    ],
  };
}

function frontFigure(
  { detail, clock }: Results,
  { marks, ring }: ReturnType<typeof pointChoice>,
): Figure {
  const { choices, deadline, repeats } = detail;
  const ranges = choices.flatMap(({ cost, makespan }) => [
    { x: makespan.low, y: cost.mean },
    { x: makespan.high, y: cost.mean },
    { x: makespan.high, y: NaN },
    { x: makespan.mean, y: cost.low },
    { x: makespan.mean, y: cost.high },
    { x: makespan.mean, y: NaN },
  ]);
  const caption = {
    id: "front",
    title: "Cost against makespan",
    hint: `One point per fleet size and spot share; bars span the 5th to 95th percentile of ${counted(repeats, "repeat")}`,
  };
  const dots = groups(choices.keys(), (i) => choices[i].spotShare).map(
    ([share, indices], place): Layer => ({
      kind: "points",
      radius: 3.5,
      name: spotName(share),
      colour: [0, 2, 1, 3][place],
      marks: indices.map((i) => marks[i]),
    }),
  );
  return {
    ...figureBase(caption, clock),
    tip: "Click a point to see its schedule",
    x: tightAxis({ label: "Makespan", unit: "duration" }, [
      deadline,
      ...ranges.map(({ x }) => x),
      ...marks.map(({ x }) => x),
    ]),
    y: linearAxis(
      "Cost",
      "number",
      choices.map(({ cost }) => 1.05 * cost.high),
    ),
    layers: [
      guide("Range", ...ranges),
      { kind: "markers", name: "Deadline", colour: "alert", marks: [{ x: deadline }] },
      ...dots,
      ring,
    ],
  };
}

function lifeCycleFigure({ parameters, clock }: Results, choice: Choice): Figure {
  const { phases, lastEnd, end } = choice.course;
  const width = end / phases[0].length;
  const caption = {
    id: "life-cycle",
    title: "vCPUs by state over time",
    hint: `For ${nameOf(choice)}; markers show the end of set-up and the start of tear-down`,
  };
  const bars = PHASES.map(
    ({ name, colour }, phase): Layer => ({
      kind: "bars",
      along: "x",
      stacked: true,
      name,
      colour,
      marks: Array.from(phases[phase], (value, bin) => ({
        from: bin * width,
        to: (bin + 1) * width,
        value,
      })),
    }),
  );
  const flags = [
    { x: parameters.setUp, note: ["Set-up ends"] },
    { x: lastEnd, note: ["The last job ends, and tear-down starts"] },
  ];
  return {
    ...figureBase(caption, clock),
    x: elapsedAxis(end),
    y: linearAxis(
      "vCPUs",
      "count",
      phases[0].map((_, bin) => sum(phases, (line) => line[bin])),
    ),
    layers: [...bars, { kind: "markers", name: "Stage", colour: "ink", marks: flags }],
  };
}

export function tablesOf({ detail, clock }: Results): Table[] {
  const { choices, suitability } = detail;
  return [
    {
      id: "clusters",
      title: "Cluster configurations",
      hint: `Means of ${counted(detail.repeats, "repeat")} (all repeats for the chosen cluster), with 95th percentiles`,
      clock,
      sortable: true,
      columns: columnsOf({
        fleet: ["Instance limit", "count"],
        spotShare: ["Spot share", "share"],
        cost: ["Cost", "number"],
        highCost: ["Cost, 95th percentile", "number"],
        makespan: ["Makespan", "duration"],
        highMakespan: ["Makespan, 95th percentile", "duration"],
        onTime: ["Chance of meeting deadline", "share"],
      }),
      rows: choices.map(({ fleet, spotShare, cost, makespan, onTime }) => ({
        fleet,
        spotShare,
        cost: cost.mean,
        highCost: cost.high,
        makespan: makespan.mean,
        highMakespan: makespan.high,
        onTime,
      })),
    },
    {
      id: "suitability",
      title: "Cloud suitability of each job",
      hint: "A job is better at home if booting and the network add more than its recorded wait and the tolerated slowdown",
      tip: "Click a job to select it",
      clock,
      sortable: true,
      columns: columnsOf({
        job: ["Job", "identifier"],
        verdict: ["Verdict", "text"],
        processors: ["Size", "number"],
        runtime: ["Run time", "duration"],
        wait: ["Recorded wait", "duration"],
        added: ["Time added by the cloud", "duration"],
        spotLoss: ["Slowdown on spot", "share"],
        cost: ["Cost on demand", "number"],
      }),
      rows: suitability,
      picks: suitability.every(({ job }) => job !== null)
        ? {
            source: "suitability",
            expressions: suitability.map(({ job }) => equals("id", job ?? "")),
          }
        : undefined,
    },
  ];
}

import { mean, range } from "d3-array";
import { shareAxis } from "../../figures/charts/axes";
import { lineOf } from "../../figures/charts/lines";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import type { Clock } from "../../math/calendar";
import { counted } from "../../trace/format";
import { tradeOffFigure } from "../charts/fronts";
import { menuOf, policyMenu } from "../charts/menus";
import { elapsedAxis, figureBase, timelineFigure, withSharedAxis } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import type { ServerLines } from "./ledger";
import { CPU } from "./model";

interface Example {
  tasks: number;
  estimate: number[];
  ends: number[];
  levels: number[];
}

export interface Detail {
  window: number;
  tasks: number;
  users: string[];
  example?: Example;
  runs: Record<string, { serverLines: ServerLines[]; shareLines: Float64Array[] }>;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, clock, parameters } = outcome;
  const rival = scores.best("meanResponse", "baseline");
  const { menu, policy, pair } = policyMenu(viewport, scores, rival?.id);
  const servers = menuOf(viewport, "server", "Server", [
    ["all", "All"],
    ...range(parameters.servers).map((i): [string, string] => [`${i}`, `Server ${i + 1}`]),
  ]);
  const x = elapsedAxis(detail.window);
  const isKnown = (r: number) => !Number.isNaN(scores.mean(r === CPU ? "cpuWaste" : "memoryWaste"));
  const uses = ["CPU", "Memory"].map((resource, r) =>
    withSharedAxis(
      "y",
      pair.map(({ id, name }) => {
        const { serverLines } = detail.runs[id];
        const shown = serverLines.filter((_, i) => ["all", `${i}`].includes(servers.value));
        const meanOf = (part: "reserved" | "used") =>
          shown[0][r][part].map((_, bin) => mean(shown, (lines) => lines[r][part][bin]) ?? NaN);
        return timelineFigure(
          {
            id: `${resource.toLowerCase()}-${id}`,
            title: `${resource} reserved and used (${name})`,
            hint: `On ${shown.length > 1 ? "all servers" : `server ${serverLines.indexOf(shown[0]) + 1}`}, up to the last arrival; the gap between the lines is reserved but idle`,
          },
          clock,
          { x, y: { label: "Share of capacity", unit: "share" } },
          [
            { label: "Reserved", colour: 0, values: meanOf("reserved") },
            { label: "Used", colour: "selected", values: meanOf("used") },
          ],
        );
      }),
    ),
  );
  const shares = timelineFigure(
    {
      id: "dominant-shares",
      title: `Dominant shares (${policy.name})`,
      hint: "The largest share of any resource that each of the busiest users holds",
    },
    clock,
    { x, y: { label: "Dominant share", unit: "share" } },
    detail.runs[policy.id].shareLines.map((values, colour) => ({
      label: detail.users[colour],
      colour,
      values,
    })),
  );
  // The page leaves these out, but a pin may ask for one.
  const unknown = (figures: Figure[]) =>
    viewport.only || viewport.seek
      ? figures.map((figure) => ({ ...figure, missing: "The log does not record this use." }))
      : [];
  return {
    menus: [menu, servers],
    tables: [effortTable(outcome)],
    figures: [
      ...uses.flatMap((figures, r) => (isKnown(r) ? figures : unknown(figures))),
      stagesFigure(detail.example, clock),
      tradeOffFigure(scores, ["fairness", "meanResponse"], clock),
      shares,
    ],
  };
}

function stagesFigure(example: Example | undefined, clock: Clock): Figure {
  const { tasks = 0, estimate = [], ends = [], levels = [] } = example ?? {};
  const stairs = (stops: number[], heights: number[]) =>
    heights.flatMap((y, i) => [stops[i - 1] ?? 0, stops[i]].map((x) => ({ x, y })));
  const caption = {
    id: "stages",
    title: "CPU reservation by stage",
    hint: `For one class of ${counted(tasks, "similar task")}; a fixed allocation holds 100%`,
  };
  const binEnds = estimate.map((_, bin) => (bin + 1) / estimate.length);
  return {
    ...figureBase(caption, clock),
    x: shareAxis("Task progress"),
    y: shareAxis("Share of the CPU request"),
    layers: [
      lineOf({ label: "Stages", colour: 0 }, stairs(ends, levels)),
      lineOf({ label: "90th percentile of use", colour: "selected" }, stairs(binEnds, estimate)),
    ],
    missing: example ? undefined : "No class has three tasks to learn from. Take more jobs.",
  };
}

function effortTable({ scores, clock }: Results): Table {
  return {
    id: "scheduler-time",
    title: "Scheduling effort",
    hint: "How often a policy tests whether a task fits a server",
    clock,
    columns: columnsOf({
      policy: ["Policy", "text"],
      fitTests: ["Fit tests per task", "number"],
    }),
    rows: scores.policies.map(({ id, name }) => ({
      policy: name,
      fitTests: scores.mean("fitTests", id),
    })),
    colours: scores.policies.map(({ colour }) => colour),
  };
}

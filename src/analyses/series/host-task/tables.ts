import { least } from "d3-array";
import type { Host } from "../../../engines/series/host";
import type { Prediction, Trials } from "../../../engines/series/task-trials";
import { coverageWarning, findingsTable, percent } from "../../../figures/findings";
import { columnsOf, type Table } from "../../../figures/table";
import { type Clock, DAY, HOUR, MINUTE } from "../../../math/calendar";
import {
  counted,
  formatDuration,
  formatNumber,
  formatValue,
  inSentence,
} from "../../../trace/format";
import type { HostTaskParameters } from "./declaration";

export interface Outcome extends Trials {
  name: string;
  colour: number;
  /** For a task that starts at the end of the series. */
  now: Prediction;
}

export interface HostTaskModel {
  host: Host;
  /** The autoregression's, and then the baselines'. */
  outcomes: Outcome[];
  runtime: number;
  /** NaN without a memory measure or a capacity. */
  headroom: number;
}

const UNITS = { d: DAY, h: HOUR, min: MINUTE };
/** In steps. Errors closer than this differ only by rounding. */
const TIE = 1e-6;

export function tablesOf(
  model: HostTaskModel,
  parameters: HostTaskParameters,
  clock: Clock,
): Table[] {
  const { host, outcomes } = model;
  const { step } = host.load;
  const scores: Table = {
    id: "scores",
    title: "Methods",
    hint: `Forecasts for a task that starts now, and scores over ${counted(outcomes[0].times.length, "replayed task")}`,
    clock,
    columns: columnsOf({
      method: ["Method", "text"],
      expected: ["Expected now", "duration"],
      low: ["From", "duration"],
      high: ["To", "duration"],
      error: ["Mean absolute error", "duration"],
      coverage: ["Within the interval", "share"],
      span: ["Mean interval width", "duration"],
      ...(host.memory && {
        peak: ["Memory bound now", "number"],
        held: ["Bound held", "share"],
        slack: ["Mean slack of the bound", "number"],
      }),
    }),
    rows: outcomes.map(({ name, now, error, coverage, span, held, slack }) => ({
      method: name,
      expected: now.expected * step,
      low: now.low * step,
      high: now.high * step,
      error: error * step,
      coverage,
      span: span * step,
      ...(host.memory && { peak: now.peak, held, slack }),
    })),
    colours: outcomes.map(({ colour }) => colour),
  };
  const findings = {
    Time: [...timeFindings(model, parameters, clock), host.reading],
    Memory: memoryFindings(model, parameters, clock),
  };
  return [findingsTable(clock, findings), scores];
}

function timeFindings(
  { host, outcomes, runtime }: HostTaskModel,
  { confidence }: HostTaskParameters,
  clock: Clock,
) {
  const [autoregression] = outcomes;
  const { step } = host.load;
  // Use a unit small enough that the interval's ends read differently.
  const unit = Object.entries(UNITS).find(
    ([, size]) => (autoregression.now.high - autoregression.now.low) * step >= size / 5,
  );
  const [expected, low, high] = [
    autoregression.now.expected,
    autoregression.now.low,
    autoregression.now.high,
  ].map((steps) =>
    unit ? `${formatNumber((steps * step) / unit[1])} ${unit[0]}` : formatDuration(steps * step),
  );
  const best = least(outcomes, ({ error }) => error) ?? autoregression;
  const warning = coverageWarning(autoregression.coverage, confidence);
  return [
    `A task that takes ${formatDuration(runtime)} alone should take ${expected} if it starts now, and with ${percent(confidence)} confidence between ${low} and ${high}.`,
    `Such intervals held ${formatValue(autoregression.coverage, "share", clock)} of the replayed tasks${warning}.`,
    ...(autoregression.error - best.error < TIE
      ? []
      : [
          `The simple method wins: the ${inSentence(best.name)} has a smaller error than the autoregression.`,
        ]),
  ];
}

function memoryFindings(
  { host: { memory, capacity, lack = "" }, outcomes, headroom }: HostTaskModel,
  { demand, confidence }: HostTaskParameters,
  clock: Clock,
): string[] {
  if (!memory) return [lack];
  const [{ now, held }] = outcomes;
  const bound = `${memory.label} should not exceed ${formatNumber(now.peak)} while the task runs`;
  const record = `Such bounds held for ${formatValue(held, "share", clock)} of the replayed tasks${coverageWarning(held, confidence)}.`;
  if (capacity === undefined)
    return [`${bound}.`, record, "Give the capacity to learn whether the task fits."];
  const verdict =
    headroom < 0
      ? `The task may not fit, by ${formatNumber(-headroom)}`
      : demand > 0
        ? `The task fits, with ${formatNumber(headroom)} to spare`
        : `A task fits if it needs at most ${formatNumber(headroom)}`;
  return [`${verdict}: ${bound}, of a capacity of ${formatNumber(capacity)}.`, record];
}

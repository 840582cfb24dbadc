import { least } from "d3-array";
import type { Clock } from "../../result/figure";
import {
  counted,
  formatDuration,
  formatNumber,
  formatValue,
  inSentence,
} from "../../result/format";
import { columnsOf, type Table } from "../../result/table";
import { findingsTable, percent } from "../series/forecast-figures";
import type { HostTaskParameters } from "./declaration";
import type { HostTaskModel } from "./run";

/** Coverage this far below the confidence is worth a warning. */
const SHORTFALL = 0.05;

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
    hint: `For a task that starts now, and over ${counted(outcomes[0].times.length, "replayed task")}`,
    clock,
    columns: columnsOf({
      method: ["Method", "text"],
      expected: ["Expected now", "duration"],
      low: ["From", "duration"],
      high: ["To", "duration"],
      error: ["Mean absolute error", "duration"],
      coverage: ["Within the interval", "share"],
      span: ["Its mean span", "duration"],
      ...(host.memory && {
        peak: ["Memory bound now", "number"],
        held: ["Bound held", "share"],
        slack: ["Its mean slack", "number"],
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
  const findings = [...onTime(model, parameters, clock), onMemory(model, parameters), host.reading];
  return [findingsTable(clock, findings), scores];
}

function onTime(
  { host, outcomes, runtime }: HostTaskModel,
  { confidence }: HostTaskParameters,
  clock: Clock,
) {
  const [own] = outcomes;
  const [expected, low, high] = [own.now.expected, own.now.low, own.now.high].map((steps) =>
    formatDuration(steps * host.load.step),
  );
  const best = least(outcomes, ({ error }) => error) ?? own;
  const trust = own.coverage < confidence - SHORTFALL ? ", so this one is too narrow to trust" : "";
  return [
    `A task that takes ${formatDuration(runtime)} alone should take ${expected} if it starts now, and with ${percent(confidence)} confidence between ${low} and ${high}.`,
    `Such intervals held ${formatValue(own.coverage, "share", clock)} of the replayed tasks${trust}.`,
    ...(best === own
      ? []
      : [
          `The simple method wins: the ${inSentence(best.name)} has a smaller error than the autoregression.`,
        ]),
  ];
}

function onMemory(
  { host: { memory, capacity }, outcomes, headroom }: HostTaskModel,
  { demand }: HostTaskParameters,
): string {
  if (!memory)
    return "No measure is named as memory in use. Choose one to learn whether the task fits.";
  const bound = `${memory.label} should stay below ${formatNumber(outcomes[0].now.peak)} while it runs`;
  if (capacity === undefined) return `${bound}. Give the capacity to learn whether the task fits.`;
  const room = `${bound}, of a capacity of ${formatNumber(capacity)}`;
  if (headroom < 0) return `The task may not fit, by ${formatNumber(-headroom)}: ${room}.`;
  return demand > 0
    ? `The task fits, with ${formatNumber(headroom)} to spare: ${room}.`
    : `A task fits if it needs at most ${formatNumber(headroom)}: ${room}.`;
}

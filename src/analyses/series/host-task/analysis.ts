import type { RunView } from "../../../contracts/analysis";
import { type EvenSeries, timeAt } from "../../../engines/series/grid";
import { type Outlook, zScoreOf } from "../../../engines/series/running-time";
import { timeAxis } from "../../../figures/charts/axes";
import type { Figure, Layer } from "../../../figures/figure";
import { percent } from "../../../figures/findings";
import { tablesCalled } from "../../../figures/table";
import { HOUR } from "../../../math/calendar";
import { inSentence } from "../../../trace/format";
import { coveringAxis } from "../downsampling";
import { errorByLead, fanChart } from "../forecast-figures";
import type { HostTaskParameters } from "./declaration";
import type { HostTaskModel } from "./tables";

export { run } from "./run";

type HostTaskRun = RunView<HostTaskParameters, HostTaskModel>;

export function present([view]: HostTaskRun[]) {
  const { result, jobs, parameters } = view;
  const { host, outcomes } = result.model;
  const [{ name, now, colour, rmseByLead }] = outcomes;
  const { confidence } = parameters;
  const fanOf = (id: string, series: EvenSeries, outlook: Outlook, hint: string) =>
    fanChart(
      { id, title: `Forecast of ${inSentence(series.label)}`, hint, clock: jobs.clock },
      series,
      {
        name,
        colour,
        confidence,
        ahead: fansOf(outlook, confidence).slice(
          0,
          Math.max(rmseByLead.length, Math.ceil(now.high)),
        ),
      },
    );

  const figures = {
    load: fanOf(
      "load-ahead",
      host.load,
      now.loads,
      "Autoregressive forecast from the end of the data",
    ),
    error: errorByLead(
      jobs.clock,
      host.load,
      outcomes.map((each) => ({ ...each, values: each.rmseByLead })),
    ),
    times: timesFigure(view),
  };
  let memory: Figure | undefined;
  if (host.memory && now.memories) {
    const figure = fanOf(
      "memory-ahead",
      host.memory,
      now.memories,
      "The task fits if the bound is below the capacity minus the task's memory",
    );
    const level = (name: string, colour: Layer["colour"], y: number): Layer => ({
      kind: "line",
      name,
      colour,
      plain: true,
      marks: [timeAt(host.load, host.load.length - 1), figure.x.to].map((x) => ({ x, y })),
    });
    const layers = [...figure.layers, level("Bound", 2, now.peak)];
    if (host.capacity !== undefined)
      layers.push(level("Capacity less the task", "alert", host.capacity - parameters.demand));
    memory = { ...figure, layers, y: coveringAxis(host.memory, layers) };
  }
  return {
    tables: tablesCalled(result.tables, "findings", "scores"),
    figures: { ...figures, memory },
  };
}

function fansOf({ path, deviations, ceiling = Infinity }: Outlook, confidence: number) {
  const [outer, inner] = [confidence, 0.5].map(zScoreOf);
  return Array.from(path, (value, i) => {
    const [low, high, innerLow, innerHigh] = [-outer, outer, -inner, inner].map((reach) =>
      Math.min(Math.max(0, value + reach * deviations[i]), ceiling),
    );
    return { value, low, high, innerLow, innerHigh };
  });
}

function timesFigure({ result, jobs, parameters }: HostTaskRun): Figure {
  const { load } = result.model.host;
  const [{ times, colour }] = result.model.outcomes;
  const { step } = load;
  const startOf = (known: number) => timeAt(load, known - 1);
  const line = (time: "actual" | "expected") =>
    times.map((each) => ({ x: startOf(each.known), y: each[time] * step }));
  const band = times.map(({ known, low, high }) => ({
    x: startOf(known),
    low: low * step,
    high: high * step,
  }));
  const layers: Layer[] = [
    { kind: "band", name: `${percent(parameters.confidence)} interval`, colour, marks: band },
    { kind: "line", name: "Actual", colour: "ink", marks: line("actual") },
    { kind: "line", name: "Expected", colour, marks: line("expected") },
  ];
  // Hours are written with one decimal, so their axis needs some room for its ticks to differ.
  const longest = Math.max(...band.map(({ high }) => high));
  return {
    id: "running-times",
    source: "running-times",
    title: "Predicted and actual running times",
    hint: "Tasks started in the test period: the autoregressive forecast, and a replay under the recorded load",
    clock: jobs.clock,
    x: timeAxis("Started", band[0].x, startOf(times[times.length - 1].known + 1)),
    y: coveringAxis(
      { label: "Running time", unit: "duration" },
      layers,
      longest < HOUR ? longest : 0.8 * longest,
    ),
    layers,
    legend: true,
  };
}

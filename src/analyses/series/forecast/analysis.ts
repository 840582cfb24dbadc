import { sort } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import type { Viewport } from "../../../figures/presentation";
import { tablesCalled } from "../../../figures/table";
import { formatDuration } from "../../../trace/format";
import { coveringAxis } from "../downsampling";
import { byLead, errorByLead, fanChart } from "../forecast-figures";
import type { SeriesForecastParameters } from "./declaration";
import type { SeriesForecastModel } from "./run";
import type { TestedMethod } from "./scores";
import { backTestsOf, historyOf } from "./timelines";

export { run } from "./run";

/** A page for each method, best first. */
export function present(
  [{ result, jobs }]: RunView<SeriesForecastParameters, SeriesForecastModel>[],
  viewport: Viewport,
) {
  const { series, ranked } = result.model;
  const { clock } = jobs;
  const sought = viewport.only?.figure ?? viewport.seek;
  const holder = ranked.findIndex(({ id }) => sought?.startsWith(`${id}-`));
  const page = holder >= 0 ? holder : Math.min(viewport.page ?? 0, ranked.length - 1);
  const method = ranked[page];
  const lines = (score: (lead: TestedMethod["leads"][0]) => number) =>
    sort(ranked, ({ colour }) => colour).map((each) => ({
      ...each,
      values: each.leads.map(score),
    }));

  const fan = fanChart(
    {
      id: `${method.id}-ahead`,
      title: `${series.label}, ${formatDuration(result.values.horizon)} ahead`,
      hint: `Forecast from the end of the data (${method.name}); intervals are based on recent errors`,
      clock,
    },
    series,
    { ...method, confidence: 0.9 },
  );
  const coverage = byLead(
    {
      id: "coverage-by-lead",
      title: "Interval coverage by lead time",
      hint: "Share of actual values in the 90% interval; below the line, it is too narrow",
      clock,
    },
    { label: "Within the interval", unit: "share" },
    series.step,
    lines((lead) => lead.coverage),
  );
  const promised = [coverage.x.from, coverage.x.to].map((x) => ({ x, y: 0.9 }));
  coverage.layers.push({ kind: "line", name: "90%", colour: "ink", guide: true, marks: promised });
  return {
    tables: tablesCalled(result.tables, "findings", "scores", "ahead", "anomalies"),
    pages: { page, count: ranked.length },
    figures: {
      fan,
      error: errorByLead(
        clock,
        series,
        lines((lead) => Math.sqrt(lead.squared)),
      ),
      coverage: { ...coverage, y: coveringAxis(coverage.y, coverage.layers, 1) },
      history: historyOf(result.model, clock, viewport),
      backTests: backTestsOf(series, method, clock, viewport),
    },
  };
}

import { sampleTrace } from "../project/sample";
import { sampleWithResources } from "../project/sample-resources";
import { Workspace } from "../project/workspace";
import { pinned } from "./pins";
import { busyHost, seriesOf } from "./series";
import { run } from "./traces";

export const AWKWARD_NAMES = ["a_b & 50%", "<b>x</b>", "=1+1", "Zoë", '$x^2$ "\\#{}~'];

/** A dataset of a kind that an analysis takes. */
export const sampleFor = async (takes = ["jobs"], jobs = 3000) =>
  takes.includes("jobs") ? new Workspace(sampleWithResources(jobs)) : seriesOf(busyHost(600));

/** The sample with every analysis run on it, and users whose names could be taken for markup. */
export async function studied() {
  const trace = sampleTrace(4000);
  const { user } = trace.jobs.columns;
  user.texts = user.texts.map((text) => AWKWARD_NAMES[text - 1] ?? text);
  const workspace = new Workspace(trace);
  await run(workspace, "anomalies");
  await run(workspace, "bursts", { maxK: 12, k: 12 });
  for (const predictor of ["requested", "last-two"])
    await run(workspace, "forecast", { predictor });
  await run(workspace, "class-forecast");
  for (const policy of ["fcfs", "easy"]) await run(workspace, "simulate", { policy });
  return workspace;
}

/** One figure of every kind. */
export function gallery(workspace, style) {
  const selection = [
    { source: "runtime", expression: "runtime >= 2min" },
    { source: "filter", expression: "processors < 64" },
  ];
  const of = (analysis, figures, more) =>
    figures.map((figure) => pinned(workspace, analysis, figure, { style, selection, ...more }));
  return [
    ...of("summary", [
      "submissions",
      "runtime",
      "processors",
      "week",
      "runtime-by-submission",
      "top",
    ]),
    ...of("groups", ["user-=1+1", "histogram-of-user-=1+1"], { uses: ["shift"] }),
    ...of("summary", ["runtime-by-submission"], { uses: ["anomaly"] }),
    ...of("distributions", ["wait", "fitted"], { parameters: { form: "tail" } }),
    ...of("timeline", ["stacked", "utilisation"]),
    ...of("cycles", ["seasonal", "hurst"]),
    ...of("relations", ["accuracy", "waits"]),
    ...of("chart", ["chart"], { parameters: { kind: "box", split: "user" } }),
    ...of("anomalies", ["anomaly"]),
    ...of("bursts", ["elbow", "runtime-by-processors"]),
    ...of("forecast", ["accuracy-over-time", "lastTwo.forecast", "lastTwo.forecastRatio"]),
    ...of("class-forecast", ["class-run-times"]),
    ...of("simulate", ["utilisation", "queue", "gantt-easy"]),
    ...of("simulate", ["gantt-fcfs"], { zoom: [200_000, 290_000] }),
    ...of("bursts", ["space", "clusters-over-time"]),
    ...of("compare", ["compared-runtime", "compared-user"]),
  ];
}

import type { Parameters, RunView } from "../contracts/analysis";
import { withUnits } from "../contracts/parameters";
import { type Presentation, presentationOf, type Viewport } from "../figures/presentation";
import type { Clause } from "../query/selection";
import { versionOf } from "../trace/jobs";
import { analysisById } from "./catalogue";
import { planRun } from "./planning";
import type { GivenInput, Run } from "./runs";
import type { Workspace } from "./workspace";

/** The runs that a view shows. A live analysis is computed here, with the given parameters. */
export async function runsInView(
  workspace: Workspace,
  analysisId: string,
  given: Parameters,
  clauses: Clause[],
  inputs: GivenInput[] = [],
): Promise<RunView[]> {
  const analysis = analysisById(analysisId);
  const { run } = await analysis.load();
  const plan = planRun(workspace, analysisId, withUnits(analysis, given), inputs);
  const { parameters, rules } = plan;
  let runs = workspace.runs.shownFor(analysis);
  if (analysis.keeps === "live") {
    const { jobs } = workspace;
    jobs.requireAny();
    const sources = inputs.map((input) => [input.name, versionOf(input.jobs)]);
    const result = jobs.memo(
      analysis,
      "result",
      () => run(jobs, parameters, plan),
      JSON.stringify([parameters, rules, sources, plan.workload.needs]),
    );
    runs = [{ ...plan, label: analysis.id, colour: 0, result, key: "" }];
  }
  return runs.map(({ workload, ...rest }) => ({
    ...rest,
    inputs: analysis.readsOfInput ? rest.inputs : inputs,
    jobs: workload.jobs,
    selection: workspace.select(clauses, workload.jobs).selection,
  }));
}

/** The figures and tables of an analysis, under a selection. */
export async function presentView(
  workspace: Workspace,
  analysisId: string,
  given: Parameters,
  clauses: Clause[],
  viewport: Viewport,
  inputs: GivenInput[] = [],
): Promise<Presentation> {
  const { present } = await analysisById(analysisId).load();
  const shown = await runsInView(workspace, analysisId, given, clauses, inputs);
  return presentationOf(shown.length > 0 ? present(shown, viewport) : {});
}

/** Every page of a run's view, with nothing selected. */
export async function allPages(
  workspace: Workspace,
  { analysis, parameters, inputs }: Run,
): Promise<Presentation[]> {
  if (workspace.jobs.count === 0) return [];
  const pages: Presentation[] = [];
  do
    pages.push(
      await presentView(
        workspace,
        analysis.id,
        parameters,
        [],
        { sizes: {}, page: pages.length },
        inputs,
      ),
    );
  while (pages.length < (pages[0].pages?.count ?? 1));
  return pages;
}

/** By id, since a figure may be on several pages. */
export function drawnFigures(pages: Presentation[]) {
  const figures = pages.flatMap((page) => page.figures).filter(({ missing }) => !missing);
  return new Map(figures.map((each) => [each.id, each]));
}

/** By id: the run's own tables, and those that only its first page has. */
export function tablesOf([first]: Presentation[], { result }: Run) {
  return new Map([...(first?.tables ?? []), ...result.tables].map((each) => [each.id, each]));
}

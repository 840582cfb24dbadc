import type { Implementation, Parameters, RunView, TraceContext } from "../contracts/analysis";
import { withUnits } from "../contracts/parameters";
import {
  type DeferredNames,
  type Page,
  type Presentation,
  presentationOf,
  splitPage,
  type Viewport,
} from "../figures/presentation";
import { cached, inTurns, trimCache } from "../math/cache";
import type { Clause } from "../query/selection";
import type { Jobs } from "../trace/jobs";
import { analysisById } from "./catalogue";
import { planRun } from "./planning";
import type { GivenInput, Run } from "./runs";
import type { Workspace } from "./workspace";

const liveResult = cached(
  (
    jobs: Jobs,
    run: Implementation<Parameters, unknown>["run"],
    parameters: Parameters,
    context: TraceContext,
  ) => run(jobs, parameters, context),
);

/** The runs that a view shows. A live analysis is computed with the given parameters, if its result is read. */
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
  const within = (jobs: Jobs) => ({ jobs, selection: workspace.select(clauses, jobs).selection });
  if (analysis.keeps !== "live")
    return workspace.runs.shownFor(analysis).map(({ workload, ...rest }) => ({
      ...rest,
      inputs: analysis.readsOfInput ? rest.inputs : inputs,
      ...within(workload.jobs),
    }));
  const {
    parameters,
    title,
    whole,
    rules,
    workload: { jobs },
  } = plan;
  jobs.requireAny();
  const context = { title, whole, rules, inputs };
  return [
    {
      ...context,
      ...within(jobs),
      parameters,
      label: analysis.id,
      colour: 0,
      get result() {
        return liveResult(jobs, run, parameters, context);
      },
    },
  ];
}

export type ViewRequest = [
  workspace: Workspace,
  analysisId: string,
  given: Parameters,
  clauses: Clause[],
  viewport: Viewport,
  inputs?: GivenInput[],
];

/** Loads an analysis's code, and gives the function that then makes its page under a selection. */
async function pageMaker(
  ...[workspace, analysisId, given, clauses, viewport, inputs]: ViewRequest
) {
  const { present } = await analysisById(analysisId).load();
  const shown = await runsInView(workspace, analysisId, given, clauses, inputs);
  return (): Page => (shown.length > 0 ? present(shown, viewport) : {});
}

/** All the figures and tables of an analysis, under a selection. */
export async function presentView(...request: ViewRequest): Promise<Presentation> {
  const make = await pageMaker(...request);
  const shown = await inTurns(() => presentationOf(make()));
  trimCache();
  return shown;
}

/** Up to this many jobs, nothing takes long enough to be worth deferring. */
const MAX_JOBS_AT_ONCE = 100_000;

/** Each pause costs a little, so what a user is waiting for, or is about to, takes longer turns. */
const AWAITED_TURN_MS = 200;

/**
 * For the screen: the parts that follow a brush, and the names of any others. With a `signal`, it
 * only prepares for a brush, and can be cancelled.
 */
export async function presentQuickParts(request: ViewRequest, signal?: AbortSignal) {
  const [workspace] = request;
  const make = await pageMaker(...request);
  function present(): Presentation & { deferred?: DeferredNames } {
    if (workspace.jobs.count <= MAX_JOBS_AT_ONCE) return presentationOf(make());
    const { now, names } = splitPage(make());
    return { ...presentationOf(now), deferred: names };
  }
  const shown = await inTurns(present, signal, AWAITED_TURN_MS);
  workspace.expectBrushes(shown.figures);
  trimCache();
  return shown;
}

/** The parts that `presentQuickParts` left out. Other requests are answered meanwhile. */
export async function presentDeferredParts(request: ViewRequest, signal?: AbortSignal) {
  const { later } = splitPage((await pageMaker(...request))());
  return inTurns(() => presentationOf(later), signal);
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

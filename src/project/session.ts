import type { OnProgress } from "../contracts/experiment";
import type { Viewport } from "../figures/presentation";
import { FORMAT_CHOICES } from "../formats/choices";
import type { ImportOptions, Member } from "../formats/import";
import type { Threads } from "../formats/scanners";
import { type Writing, writeTrace } from "../formats/write/writers";
import { blobOf } from "../formats/write/zip";
import { sha256 } from "../math/hashes";
import type { Clause } from "../query/selection";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import { keyOf } from "./document";
import { executePlan } from "./execution";
import { type JobQuery, jobPage, jobsCsv, prepareOrder } from "./job-rows";
import { isAboutJobs, planJoin } from "./joined";
import { LiveWorkspace } from "./live-workspace";
import type { GivenFile, Loader } from "./loader";
import { throttledProgress } from "./packed-plan";
import { finishedRun, planRun } from "./planning";
import { presentDeferredParts, presentQuickParts, type ViewRequest } from "./presenting";
import type { PreviewRequest } from "./previews";
import type { FigureRequest } from "./recipes";
import { asInput, figureRecipe, rerun } from "./recipes";
import type { BrowserResults } from "./result-store";
import { Results } from "./results";
import { checkMemory } from "./run-memory";
import { type Compute, recipeOf } from "./runs";
import type { Recipe, RunRecipe, SavedFile, SavedView, TraceSetup } from "./saved";
import type { LiveState } from "./state";
import { Workspace } from "./workspace";

/** The files that a dataset's members are in, each with the entries used if it is an archive. */
function filesUsed<File extends Pick<SavedFile, "entries">>(
  files: File[],
  members: Member[],
): File[] {
  return files.flatMap((file, i) => {
    const entries = members.filter((member) => member.file === i).map(({ entry }) => entry);
    return entries.length > 0 ? { ...file, entries: entries[0] ? entries : undefined } : [];
  });
}

/** A whole file's own hash, and otherwise one over the files and their entries, in any order. */
async function sourceId(files: SavedFile[]): Promise<string> {
  if (files.length === 1 && !files[0].entries) return files[0].sha256;
  const parts = files.map(({ sha256, entries = [] }) =>
    JSON.stringify([sha256, ...entries.toSorted()]),
  );
  return sha256([parts.sort().join("\n")]);
}

/** How one task hands work to other threads. Cancelling the task ends them. */
export interface TaskContext {
  compute: Compute;
  withLoader<T>(
    work: (loader: Loader, report: OnProgress, startThread?: Threads["start"]) => Promise<T>,
  ): Promise<T>;
}

/** Runs slow work under a number that the page can cancel it by. */
export interface Tasks {
  run<T>(
    task: number,
    onProgress: OnProgress | undefined,
    work: (context: TaskContext) => Promise<T>,
  ): Promise<T>;
  cancel(task: number): void;
}

export interface ReadOptions extends Omit<ImportOptions, "limits" | "threads"> {
  /** Reads a dataset again even if it is open already. */
  reread?: boolean;
  /** Overrides the name made from the files' names. */
  name?: string;
}

export type PageRequest = [
  trace: string,
  analysisId: string,
  view: SavedView,
  clauses: Clause[],
  viewport: Viewport,
];

/** Owns every open trace, by its hash. Slow work goes to other workers, so that a brush is always answered. */
export class Session {
  readonly #workspaces = new Map<string, LiveWorkspace>();
  readonly #tasks: Tasks;
  readonly #store: BrowserResults;
  /** By its task, the work that takes turns with requests in this thread. */
  readonly #background = new Map<number, AbortController>();

  constructor(tasks: Tasks, store: BrowserResults) {
    this.#store = store;
    this.#tasks = tasks;
  }

  workspace(trace: string): Workspace {
    return this.#live(trace).workspace;
  }

  open(
    task: number,
    given: GivenFile[],
    { reread, name, ...options }: ReadOptions,
    onProgress: OnProgress,
  ) {
    return this.#tasks.run(task, onProgress, async ({ withLoader }) => {
      const hashing = withLoader((loader) => loader.hash(given.map(({ content }) => content)));
      // A refusal does not wait for the rest of a large file to be hashed, and so cancels that.
      hashing.catch(() => {});
      const { datasets, problems } = await withLoader((loader, report, startThread) =>
        loader.load(given, options, report, startThread),
      );
      const hashes = datasets.length > 0 ? await hashing : [];
      const all = given.map((file, i) => ({ ...file, size: file.content.size, sha256: hashes[i] }));
      return {
        opened: await Promise.all(
          datasets.map(async ({ trace, members }) => {
            const files = filesUsed(all, members);
            const info = { ...trace.info, name: name ?? trace.info.name };
            const opening = { ...options, reread };
            return { ...this.#keep(await sourceId(files), { ...trace, info }, opening), files };
          }),
        ),
        problems: problems.map(({ members, ...rest }) => ({
          ...rest,
          files: filesUsed(given, members),
        })),
      };
    });
  }

  openSample(task: number, id: string) {
    return this.#tasks.run(task, undefined, async ({ withLoader }) =>
      this.#keep(id, await withLoader((loader) => loader.sample(id))),
    );
  }

  hash(task: number, files: Blob[]) {
    return this.#tasks.run(task, undefined, ({ withLoader }) =>
      withLoader((loader) => loader.hash(files)),
    );
  }

  formats() {
    return FORMAT_CHOICES;
  }

  /**
   * `onResult` gets the recipe of each partial result, and of the final one. A preview is presented
   * in place of the analysis's runs until `endPreview`.
   */
  run(
    task: number,
    trace: string,
    analysisId: string,
    { parameters, inputs, queued }: SavedView & Pick<PreviewRequest, "queued">,
    onProgress: OnProgress,
    onResult: (recipe: RunRecipe) => unknown,
    onPreview: PreviewRequest["onPreview"],
  ) {
    return this.#tasks.run(task, onProgress, async ({ compute }) => {
      const live = this.#live(trace);
      const workspace = await this.#settled(trace);
      const plan = planRun(workspace, analysisId, parameters, this.#resolveInputs(inputs));
      let lastDelivery: unknown;
      const previewing = live.previews.before(compute, { queued, onPreview });
      const ifItFits: Compute = (each, ...rest) => {
        const runs = [...this.#workspaces.values()].flatMap(({ workspace }) => workspace.runs.all);
        checkMemory(
          each.analysis,
          each.workload.jobs.count,
          runs.map(({ result }) => result),
          each.parameters,
        );
        return previewing(each, ...rest);
      };
      await executePlan(workspace, plan, ifItFits, {
        onProgress: throttledProgress(onProgress),
        onResult: (done, result) => {
          lastDelivery = onResult(recipeOf(live.hold(finishedRun(workspace, done, result))));
        },
      });
      await lastDelivery;
    });
  }

  endPreview(trace: string, analysisId: string): void {
    this.#workspaces.get(trace)?.previews.remove(analysisId);
  }

  /** Brings a trace into line with the document, as far as its results allow. */
  apply(trace: string, setup: TraceSetup): Promise<LiveState> {
    return this.#live(trace).apply(setup, (source) => this.#workspaces.get(source)?.workspace);
  }

  /** The columns that a trace would have with a table joined. Undefined if the table is not about jobs. */
  async planJoin(trace: string, source: string) {
    const { all, state } = await this.#settled(trace);
    const table = this.workspace(source).trace;
    return isAboutJobs(table, all) ? planJoin(all, state.computed, table, source) : undefined;
  }

  /** Obtains the result of a run that `apply` left waiting. */
  prepare(task: number, trace: string, recipe: RunRecipe, onProgress: OnProgress) {
    return this.#tasks.run(task, onProgress, async ({ compute }) => {
      const live = this.#live(trace);
      const workspace = await this.#settled(trace);
      live.hold(await rerun(workspace, recipe, compute, (source) => this.workspace(source)));
      return true;
    });
  }

  forgetResults(): Promise<void> {
    return this.#store.clear();
  }

  cancel(task: number): void {
    this.#tasks.cancel(task);
    this.#background.get(task)?.abort();
  }

  close(trace: string): void {
    this.#workspaces.delete(trace);
  }

  isEmpty(): boolean {
    return this.#workspaces.size === 0;
  }

  /** Returns the expression to store. Throws if it is not a valid rule or, with `name`, column. */
  async check(trace: string, expression: string, name?: string): Promise<string> {
    return (await this.#settled(trace)).validate(expression, name);
  }

  count(trace: string, clauses: Clause[]) {
    const workspace = this.workspace(trace);
    const { selection, errors } = workspace.select(clauses);
    return { selected: selection.count(workspace.jobs.count), errors };
  }

  async present(...request: PageRequest) {
    const [trace, analysisId] = request;
    const preliminary = this.#live(trace).previews.of(analysisId)?.scope;
    return { ...(await presentQuickParts(this.#viewRequest(...request))), preliminary };
  }

  presentDeferred(task: number, ...request: PageRequest) {
    return this.#inBackground(task, (signal) =>
      presentDeferredParts(this.#viewRequest(...request), signal),
    );
  }

  /** Given a brush over a whole chart, it counts the jobs in that chart's bins before they are needed. */
  async prepareBrush(task: number, ...request: PageRequest): Promise<void> {
    await this.#inBackground(task, (signal) =>
      presentQuickParts(this.#viewRequest(...request), signal),
    );
  }

  async recipe(request: FigureRequest, inputs: SavedView["inputs"]): Promise<Recipe> {
    const workspace = await this.#settled(request.source);
    const others = this.#resolveInputs(inputs).map(({ recipe }) => recipe);
    return figureRecipe(workspace, {
      ...request,
      inputs: others.length > 0 ? others : undefined,
    });
  }

  async page(trace: string, clauses: Clause[], query: JobQuery, offset: number, count: number) {
    await prepareOrder(this.workspace(trace).jobs, query);
    const workspace = this.workspace(trace);
    return jobPage(
      workspace.jobs,
      workspace.select(clauses).selection.rows(),
      query,
      offset,
      count,
    );
  }

  async csv(trace: string, clauses: Clause[], query: JobQuery): Promise<Blob> {
    const workspace = await this.#settled(trace);
    await prepareOrder(workspace.jobs, query);
    return blobOf(jobsCsv(workspace.jobs, workspace.select(clauses).selection.rows(), query));
  }

  /** The selected jobs as a file for another tool. */
  async write(trace: string, clauses: Clause[], writing: Writing) {
    const workspace = await this.#settled(trace);
    const selected = workspace.select(clauses).selection.rows();
    const jobs = selected ? workspace.jobs.subset(selected.first(Infinity)) : workspace.jobs;
    const warnings: string[] = [];
    const content = await blobOf(
      writeTrace(jobs, workspace.info, writing, (message) => warnings.push(message)),
    );
    return { content, warnings };
  }

  #viewRequest(
    ...[trace, analysisId, { parameters, inputs }, clauses, viewport]: PageRequest
  ): ViewRequest {
    return [
      this.#live(trace).previews.of(analysisId)?.workspace ?? this.workspace(trace),
      analysisId,
      parameters,
      clauses,
      viewport,
      this.#resolveInputs(inputs),
    ];
  }

  #inBackground<T>(task: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.#background.set(task, controller);
    return work(controller.signal).finally(() => this.#background.delete(task));
  }

  /** What is kept or exported waits for the latest rules, also those of its further inputs. */
  async #settled(trace: string): Promise<Workspace> {
    await Promise.all([...this.#workspaces.values()].map((live) => live.settled()));
    return this.workspace(trace);
  }

  #live(trace: string): LiveWorkspace {
    const live = this.#workspaces.get(trace);
    if (!live) throw new InputError("Its trace is not open.");
    return live;
  }

  #resolveInputs(inputs: SavedView["inputs"]) {
    return inputs.map(({ name, source }) => asInput(this.workspace(source), name, source));
  }

  #keep(id: string, trace: Trace, { reread, settings = {} }: ReadOptions = {}) {
    if (reread || !this.#workspaces.has(id)) {
      const results = new Results(keyOf([id, trace.info.name, settings]), this.#store);
      this.#workspaces.set(id, new LiveWorkspace(new Workspace(trace, results)));
    }
    return { id, info: this.workspace(id).info };
  }
}

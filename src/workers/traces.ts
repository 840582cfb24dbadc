import type { Viewport } from "../figures/presentation";
import type { ImportOptions } from "../formats/import";
import { type Writing, writeTrace } from "../formats/write/writers";
import { blobOf } from "../formats/write/zip";
import { chosenIn } from "../math/mask";
import { keyOf } from "../project/document";
import { type JobQuery, jobPage, jobsCsv } from "../project/job-rows";
import { carryOut } from "../project/parts";
import { Results } from "../project/results";
import {
  type Recipe,
  type RunRecipe,
  SAMPLE_ID,
  type SavedView,
  type Setting,
} from "../project/saved";
import { filesUsed, sourceId } from "../project/sources";
import type { WorkspaceState } from "../project/state";
import { type Sighting, Workspace } from "../project/workspace";
import type { Clause } from "../query/selection";
import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import type { GivenFile } from "./loader.worker";
import { inPercents, type OnProgress } from "./progress";
import type { BrowserResults } from "./result-store";
import type { Tasks } from "./tasks";

export interface Opening extends Omit<ImportOptions, "limits"> {
  /** What is open already is read anew. */
  afresh?: boolean;
  /** In place of the label that the files' names give. */
  name?: string;
}

/** Owns every open trace, by its hash. Slow work goes to other workers, so that a brush is always answered. */
export class Traces {
  readonly #workspaces = new Map<string, Workspace>();
  readonly #tasks: Tasks;
  readonly #store: BrowserResults;

  constructor(tasks: Tasks, store: BrowserResults) {
    this.#store = store;
    this.#tasks = tasks;
  }

  workspace(trace: string): Workspace {
    const workspace = this.#workspaces.get(trace);
    if (!workspace) throw new InputError("Its trace is not open.");
    return workspace;
  }

  open(
    task: number,
    given: GivenFile[],
    { afresh, name, ...options }: Opening,
    onProgress: OnProgress,
  ) {
    return this.#tasks.run(task, onProgress, async ({ withLoader }) => {
      const hashing = withLoader((loader) => loader.hash(given.map(({ content }) => content)));
      // A refusal does not wait for the rest of a large file to be hashed, and so cancels that.
      hashing.catch(() => {});
      const { datasets, problems } = await withLoader((loader, report) =>
        loader.load(given, options, report),
      );
      const hashes = datasets.length > 0 ? await hashing : [];
      const all = given.map((file, i) => ({ ...file, size: file.content.size, sha256: hashes[i] }));
      return {
        opened: await Promise.all(
          datasets.map(async ({ trace, members }) => {
            const files = filesUsed(all, members);
            const info = { ...trace.info, name: name ?? trace.info.name };
            const opening = { ...options, afresh };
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

  openSample(task: number) {
    return this.#tasks.run(task, undefined, async ({ withLoader }) =>
      this.#keep(SAMPLE_ID, await withLoader((loader) => loader.sample())),
    );
  }

  hash(task: number, files: Blob[]) {
    return this.#tasks.run(task, undefined, ({ withLoader }) =>
      withLoader((loader) => loader.hash(files)),
    );
  }

  async formats() {
    return (await import("../formats/choices")).FORMAT_CHOICES;
  }

  /** `onResult` is given the recipe of each result on the way, and of the last. */
  run(
    task: number,
    trace: string,
    analysisId: string,
    { parameters, inputs }: SavedView,
    onProgress: OnProgress,
    onResult: (recipe: RunRecipe) => unknown,
  ) {
    return this.#tasks.run(task, onProgress, async ({ compute }) => {
      const workspace = this.workspace(trace);
      const plan = workspace.plan(analysisId, parameters, this.#given(inputs));
      let heard: unknown;
      await carryOut(workspace, plan, compute, {
        onProgress: inPercents(onProgress),
        onResult: (done, result) => {
          heard = onResult(workspace.finish(done, result));
        },
      });
      await heard;
    });
  }

  /** Brings a trace into line with the document, as far as its results allow. */
  apply(trace: string, setting: Setting): WorkspaceState {
    const workspace = this.workspace(trace);
    workspace.apply(setting, (source) => this.#workspaces.get(source)?.reading ?? "");
    return workspace.state;
  }

  /** Obtains the result of a run that `apply` left waiting. */
  prepare(task: number, trace: string, recipe: RunRecipe, onProgress: OnProgress) {
    return this.#tasks.run(task, onProgress, async ({ compute }) => {
      await this.workspace(trace).prepare(recipe, compute, (source) => this.workspace(source));
      return true;
    });
  }

  forgetResults(): Promise<void> {
    return this.#store.clear();
  }

  cancel(task: number): void {
    this.#tasks.cancel(task);
  }

  close(trace: string): void {
    this.#workspaces.delete(trace);
  }

  isEmpty(): boolean {
    return this.#workspaces.size === 0;
  }

  /** As the document is to keep it. Throws, with the reason, if it cannot be a rule or the named column. */
  check(trace: string, expression: string, name?: string): string {
    return this.workspace(trace).checked(expression, name);
  }

  count(trace: string, clauses: Clause[]) {
    const workspace = this.workspace(trace);
    const { selection, errors } = workspace.select(clauses);
    return { selected: selection.count(workspace.jobs.count), errors };
  }

  async present(
    trace: string,
    analysisId: string,
    { parameters, inputs }: SavedView,
    clauses: Clause[],
    viewport: Viewport,
  ) {
    const others = this.#given(inputs);
    const workspace = this.workspace(trace);
    const shown = await workspace.present(analysisId, parameters, clauses, viewport, others);
    workspace.expectBrushes(shown.figures);
    return shown;
  }

  recipe(sighting: Sighting, inputs: SavedView["inputs"]): Recipe {
    const others = this.#given(inputs).map(({ recipe }) => recipe);
    return this.workspace(sighting.source).recipe({
      ...sighting,
      inputs: others.length > 0 ? others : undefined,
    });
  }

  page(trace: string, clauses: Clause[], query: JobQuery, offset: number, count: number) {
    const workspace = this.workspace(trace);
    return jobPage(
      workspace.jobs,
      workspace.select(clauses).selection.chosen(),
      query,
      offset,
      count,
    );
  }

  csv(trace: string, clauses: Clause[], query: JobQuery): Blob {
    const workspace = this.workspace(trace);
    return blobOf(jobsCsv(workspace.jobs, workspace.select(clauses).selection.chosen(), query));
  }

  /** The selected jobs as a file for another tool. */
  write(trace: string, clauses: Clause[], writing: Writing) {
    const workspace = this.workspace(trace);
    const { mask } = workspace.select(clauses).selection;
    const jobs = mask ? workspace.jobs.subset(chosenIn(mask)) : workspace.jobs;
    const warnings: string[] = [];
    const content = blobOf(
      writeTrace(jobs, workspace.info, writing, (message) => warnings.push(message)),
    );
    return { content, warnings };
  }

  #given(inputs: SavedView["inputs"]) {
    return inputs.map(({ name, source }) => this.workspace(source).asInput(name, source));
  }

  #keep(id: string, trace: Trace, { afresh, settings = {} }: Opening = {}) {
    if (afresh || !this.#workspaces.has(id)) {
      const results = new Results(keyOf([id, trace.info.name, settings]), this.#store);
      this.#workspaces.set(id, new Workspace(trace, results));
    }
    return { id, info: this.workspace(id).info };
  }
}

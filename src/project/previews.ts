import { sum } from "d3-array";
import type { Analysis, Parameters, Result } from "../contracts/analysis";
import { keyOf } from "../math/cache-key";
import { allIndices, gather } from "../math/order";
import { seededRandom } from "../math/random";
import { takingTurns } from "../math/turns";
import { formatNumber } from "../trace/format";
import { coveredTime, Jobs } from "../trace/jobs";
import { planRun } from "./planning";
import { resultKeyOf } from "./results";
import { freeLabel, placeRun, shownAmong } from "./run-list";
import { type Compute, inputsRead, type Plan } from "./runs";
import { Workspace } from "./workspace";

// A long run is first made on a few of its jobs, so that its view has something to show at once.

const PREVIEW_JOBS = [10_000, 100_000, 1_000_000];
/** A preview takes at most this share of the jobs that the runs themselves go through. */
const LARGEST_SHARE = 0.1;

/** One of the runs that a view will show. */
interface ListedRun {
  label: string;
  colour: number;
  parameters: Parameters;
  /** Its result key, if it is still to be made in full. */
  awaited?: string;
  result?: Result;
}

/**
 * An analysis's runs, all on the same few jobs. They have a workspace of their own, so nothing of
 * them reaches the trace's columns, results or recipes.
 */
export class Preview {
  readonly #parent: Workspace;
  readonly #plan: Plan;
  readonly #rows: Uint32Array;
  readonly #subset: Jobs;
  readonly #which: string;
  #runs: ListedRun[];
  #copy?: { version: string; workspace: Workspace };

  constructor(parent: Workspace, plan: Plan, runs: ListedRun[], size: number) {
    this.#parent = parent;
    this.#plan = plan;
    this.#runs = runs;
    const { rows, jobs } = plan.workload;
    const { preview } = plan.analysis;
    const last = typeof preview === "function" ? preview(plan.parameters, jobs) : 0;
    const first = Math.max(0, last + 1 - size);
    const places =
      preview === "sample" ? sampleOf(jobs.count, size) : allIndices(size).map((i) => first + i);
    this.#which = preview === "sample" ? "a random" : first > 0 ? "the nearest" : "the first";
    this.#rows = rows ? gather(rows, places) : places;
    this.#subset = parent.all.subset(this.#rows, plan.workload.jobs.cover);
  }

  /** As in "the first 100,000 of 10,000,000 jobs". */
  get scope(): string {
    const { workload } = this.#plan;
    const [some, all] = [this.#rows.length, workload.jobs.count].map((count) =>
      formatNumber(count),
    );
    return `${this.#which} ${some} of ${all} jobs`;
  }

  /** Of the runs that have no finished result. */
  get labels(): string[] {
    return this.#runs.flatMap(({ label, awaited }) => (awaited ? label : []));
  }

  /** The rules have not changed since it was made. */
  get isCurrent(): boolean {
    return this.#plan.workload.key === this.#parent.workload.key;
  }

  standsFor(plan: Plan): boolean {
    return this.#runs.some(({ awaited }) => awaited === resultKeyOf(plan));
  }

  /** Leaves out a run that fails. If the cause is not the few jobs, the full run will report it. */
  async compute(compute: Compute, onProgress: (jobsDone: number) => void): Promise<void> {
    const pause = takingTurns();
    for (const name of this.#borrowed()) if (this.#subset.find(name)) await pause();
    const small = this.#copied();
    const done: ListedRun[] = [];
    for (const [i, run] of this.#runs.entries()) {
      const report = (share: number) => onProgress((i + share) * small.all.count);
      try {
        done.push({ ...run, result: await compute(this.#planIn(small, run), undefined, report) });
      } catch (error) {
        if (error instanceof Error && error.name === "AbortError") throw error;
      }
    }
    this.#runs = done;
  }

  /** To present from. It follows the trace's columns, and the removal of a finished run. */
  get workspace(): Workspace {
    const small = this.#copied();
    const finished = this.#parent.runs.all.map(({ label }) => label);
    const shown = this.#runs.flatMap(({ result, awaited, ...run }) =>
      result && (awaited || finished.includes(run.label)) ? { ...run, result } : [],
    );
    if (shown.length !== small.runs.all.length)
      small.setRuns(shown.map((run) => ({ ...this.#planIn(small, run), ...run, key: "" })));
    return small;
  }

  /** The trace's columns, but for those that its own runs replace. */
  #borrowed(): string[] {
    const own = Object.keys(this.#plan.analysis.columns).flatMap((name) => [
      name,
      ...this.#runs.map(({ label }) => `${label}.${name}`),
    ]);
    return this.#parent.all.names().filter((name) => !own.includes(name));
  }

  /** A copy, because a subset would derive its columns from all the jobs. */
  #copied(): Workspace {
    const { all, info } = this.#parent;
    const names = this.#borrowed();
    const version = keyOf(names.map((name) => all.find(name))).text;
    if (this.#copy?.version !== version) {
      const jobs = { ...this.#subset.pack(names), cover: coveredTime(this.#subset) };
      this.#copy = { version, workspace: new Workspace({ info, jobs }) };
    }
    return this.#copy.workspace;
  }

  /** What the rules remove is measured against the log up to the preview's last job. */
  #planIn({ workload, all }: Workspace, { parameters }: ListedRun): Plan {
    const plan = this.#plan;
    const whole =
      plan.whole.count === plan.workload.jobs.count
        ? all
        : plan.whole.subset(allIndices(this.#rows[all.count - 1] + 1));
    const quicker = { ...parameters, ...plan.analysis.inPreview };
    return { ...plan, parameters: quicker, workload, whole, isPreview: true };
  }
}

/** One row from each of `size` equal parts, so that they stay in order. */
function sampleOf(count: number, size: number): Uint32Array {
  const random = seededRandom(1);
  const edge = (part: number) => Math.floor((part * count) / size);
  return allIndices(size).map(
    (part) => edge(part) + Math.floor(random() * (edge(part + 1) - edge(part))),
  );
}

/** The runs that the view will show under today's rules, once these plans have finished. */
function runsToCome(workspace: Workspace, analysis: Analysis, plans: Plan[]): ListedRun[] {
  let { runs } = workspace.state as { runs: (ListedRun & RunStatus)[] };
  for (const plan of plans) {
    const { parameters } = plan;
    const { replaced, label, colour } = placeRun(analysis, parameters, runs);
    runs = [
      ...runs.filter((run) => !replaced.includes(run.label)),
      {
        // Cluster 3 of a preview is not cluster 3 of the run, so a selection must tell them apart.
        label: analysis.keeps === "latest" ? freeLabel("preliminary", runs) : label,
        colour,
        parameters,
        awaited: resultKeyOf(plan),
        analysis: analysis.id,
        pinned: false,
      },
    ];
  }
  const own = runs.filter((run) => run.analysis === analysis.id);
  return shownAmong(own, analysis)
    .filter(({ outOfDate }) => !outOfDate)
    .map(({ label, colour, parameters, awaited }) => ({ label, colour, parameters, awaited }));
}

type RunStatus = { analysis: string; pinned: boolean; outOfDate?: boolean };

/** A request that is not valid is refused in its own turn. */
function validPlans(workspace: Workspace, { analysis, inputs }: Plan, sets: Parameters[]): Plan[] {
  return sets.flatMap((parameters) => {
    try {
      return planRun(workspace, analysis.id, parameters, inputs);
    } catch {
      return [];
    }
  });
}

/** Returns a function that gives the plan with today's columns, even if one has been replaced since. */
function holdColumns(plan: Plan): () => Plan {
  const { whole, workload } = plan;
  const data = whole.pack(whole.names());
  return () => {
    if (Object.entries(data.columns).every(([name, held]) => whole.find(name) === held))
      return plan;
    const all = new Jobs(data);
    const jobs = workload.rows ? all.subset(workload.rows, workload.jobs.cover) : all;
    return { ...plan, workload: { ...workload, jobs } };
  };
}

export interface PreviewRequest {
  /** The parameters of the analysis's runs that wait their turn after this one. */
  queued: Parameters[];
  /** Gets each preview's `labels`. */
  onPreview(labels: string[]): unknown;
}

/** The latest preview of each analysis of one trace. */
export class Previews {
  readonly #workspace: Workspace;
  readonly #latest = new Map<string, Preview>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  of(analysisId: string): Preview | undefined {
    const preview = this.#latest.get(analysisId);
    return preview?.isCurrent ? preview : undefined;
  }

  remove(analysisId: string): void {
    this.#latest.delete(analysisId);
  }

  /**
   * Like `compute`, but it first makes ever larger previews. Runs that are compared are previewed
   * together, finished and queued ones too, so that all of them are shown on the same jobs.
   */
  before(compute: Compute, { queued, onPreview }: PreviewRequest): Compute {
    const workspace = this.#workspace;
    return async (plan, earlier, onProgress) => {
      const { analysis } = plan;
      const { count } = plan.workload.jobs;
      const isNeeded =
        analysis.preview &&
        !earlier &&
        inputsRead(plan).length === 0 &&
        !this.of(analysis.id)?.standsFor(plan);
      if (!isNeeded) return compute(plan, earlier, onProgress);
      const others = analysis.keeps === "compared" ? validPlans(workspace, plan, queued) : [];
      const runs = runsToCome(workspace, analysis, [plan, ...others]);
      const awaitedShare = runs.filter(({ awaited }) => awaited).length / runs.length;
      const sizes = PREVIEW_JOBS.filter(
        (size, i) => size <= LARGEST_SHARE * count * (i === 0 ? 1 : awaitedShare),
      );
      const total = count + runs.length * sum(sizes);
      const asPlanned = holdColumns(plan);
      let done = 0;
      for (const size of sizes) {
        const preview = new Preview(workspace, plan, runs, size);
        await preview.compute(compute, (jobs) => onProgress?.((done + jobs) / total));
        done += runs.length * size;
        if (!preview.standsFor(plan)) continue;
        this.#latest.set(analysis.id, preview);
        onPreview(preview.labels);
      }
      return compute(asPlanned(), earlier, (share) => onProgress?.((done + share * count) / total));
    };
  }
}

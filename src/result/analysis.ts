import type { z } from "zod";
import type { Solve } from "../math/linear-program";
import type { NumberColumn } from "../trace/columns";
import type { Jobs } from "../trace/jobs";
import type { Clause, Selection } from "../trace/selection";
import type { DatasetKind } from "../trace/trace";
import type { Axis, Figure, Size, Unit } from "./figure";
import type { Reference } from "./reference";
import type { ReportFront } from "./report";
import type { StudyTable } from "./study-tables";
import type { Table } from "./table";

export type Parameters = Record<string, string | number | undefined>;

/** What `run` returns: plain data, so that it can cross between threads. */
export interface Result<Model = unknown> {
  /** NaN where unknown. */
  values: Record<string, number>;
  tables: Table[];
  /** One value for each job of the workload. */
  columns: Record<string, NumberColumn>;
  /** Conventions, and jobs left out. */
  notes: string[];
  model: Model;
}

/** Another dataset that is shown with an analysis, under its own rules. */
export interface Input {
  /** One of the declaration's `inputs`. Several may have the same. */
  name: string;
  title: string;
  jobs: Jobs;
}

/** What a live analysis sees beside its workload. */
export interface Surroundings {
  /** The trace's name. */
  title: string;
  /** The trace before the rules. */
  whole: Jobs;
  /** Those in force. */
  rules: { name: string; expression: string }[];
  inputs: Input[];
}

export interface RunContext<Model> extends Partial<Surroundings> {
  onProgress?: (share: number) => void;
  /** The model of an earlier run that differs only in the declaration's `refinements`. */
  earlier?: Model;
  /** For an analysis that `solves`. */
  solve?: Solve;
}

/** A finished run, with the workload that it ran on and the selection within that. */
export interface Shown<P = Parameters, Model = unknown> extends Surroundings {
  label: string;
  /** Its place in the palette, which it keeps for as long as it exists. */
  colour: number;
  parameters: P;
  result: Result<Model>;
  jobs: Jobs;
  selection: Selection;
}

export interface Viewport {
  /** The size of each figure on screen, by its id. */
  sizes: Record<string, Size>;
  zoom?: [number, number];
  camera?: Figure["camera"];
  /** Choices that need no new run, such as the column that colours a chart. */
  options?: Record<string, string>;
  /** If unset, the page that shows the selected class. */
  page?: number;
  /** Asks for the page that holds this figure. */
  seek?: string;
  only?: Only;
}

/** Asks for one figure, as an export needs it. The others may then be left out. */
export interface Only {
  figure: string;
  /** Asks for `Layer.items`, which are too many to make on every brush. */
  items?: boolean;
  /** The cells that a dense layer is to have, and the axes that it will be drawn on. */
  dense?: { columns: number; rows: number; x: Axis; y: Axis };
}

export interface Stat {
  label: string;
  unit: Unit;
  value: number;
  /** Over the whole workload, while a selection narrows `value`. */
  all?: number;
  /** The jobs that `value` covers, where it is unknown for some. */
  jobs?: number;
}

/** A menu for one of `Viewport.options`. */
export interface Menu {
  name: string;
  label: string;
  value: string;
  choices: [value: string, text: string][];
}

/** What a button does to leave out the jobs that a view shows as chosen. */
export interface Exclusion {
  /** As in "shift" or "2 anomalies". */
  noun: string;
  rules: { name: string; expression: string }[];
  /** The selection afterwards. A clause that is to go is empty. */
  clauses: Clause[];
}

export interface Presentation {
  figures: Figure[];
  tables: Table[];
  stats: Stat[];
  /** Of a live analysis: what a methods paragraph must say of its figures. */
  notes?: string[];
  /** `focus` is the figure that shows the selected class. */
  pages?: { page: number; count: number; focus?: string };
  /** The stretch of time that holds what the selection asks about. */
  span?: [number, number];
  report?: ReportFront;
  menus?: Menu[];
  exclusion?: Exclusion;
}

export interface Implementation<P, Model> {
  /** Pure and seeded; may be slow. */
  run(jobs: Jobs, parameters: P, context: RunContext<Model>): Result<Model>;
  /**
   * Of an analysis that is a list of independent runs, the numbers of those that are asked for. Its
   * parameter `only` picks some, and its model holds each under its number.
   */
  parts?(jobs: Jobs, parameters: P, inputs?: Input[]): number[];
  /** Cheap: brushing and zooming call only this. Gets at least one run. */
  present(runs: Shown<P, Model>[], viewport: Viewport): Presentation;
}

/** What the gallery of studies says of one. */
export interface StudyCard {
  heading: string;
  /** Whom the method is after. */
  after: string;
  /** Sentences on that, and on what is our own. */
  credit: string;
  /** Each is a parameter and an input of the same name. */
  tables: StudyTable[];
  /** Whether a series with columns of these labels can be its further input. */
  suits?(labels: string[]): boolean;
}

export interface Analysis<
  Schema extends z.ZodObject = z.ZodObject,
  P = Parameters,
  Model = unknown,
> {
  id: string;
  title: string;
  question: string;
  study?: StudyCard;
  /** The kinds of dataset that it runs on, if not job traces. */
  takes?: DatasetKind[];
  /** What each named input is. The first takes the command line's files. */
  inputs: Record<string, string>;
  parameters: Schema;
  values: Record<string, { label: string; unit: Unit }>;
  /** The values that mean nothing under these parameters. Only scripts get them. */
  hides?(parameters: P): string[];
  /** What each new job column means. */
  columns: Record<string, string>;
  /**
   * `live`: cheap, and follows the rules. `latest`: a run replaces the one before.
   * `compared`: runs with different parameters stand side by side.
   */
  keeps: "live" | "latest" | "compared";
  /** It needs a solver of linear programs. */
  solves?: true;
  /** Parameters that can change without repeating the slow part. */
  refinements?: string[];
  /** Parameters that stored parts may be older than, with values under which those parts still hold. */
  added?(parameters: Parameters, jobs: Jobs): Parameters;
  /** The fields that `run` reads; only these are copied to its worker. */
  reads(parameters: P, jobs: Jobs): string[];
  /** Where `run` works on the further inputs too, the columns that it reads from each. */
  readsOfInput?(input: Jobs): string[];
  /** Refuses a duration among `bare`, those given with no unit, that makes no sense as seconds. */
  checkBare?(jobs: Jobs, parameters: P, bare: string[]): void;
  /** What was done to these jobs, to follow "We" in a methods paragraph. */
  method?(parameters: P, jobs: string): string;
  /** The publications behind the methods that these parameters use. */
  cites?(parameters: P): Reference[];
  /** A run's label, if not the id. */
  label?(parameters: P): string;
  /** The place in the palette that a run takes, if no other has it. */
  colour?(parameters: P): number;
  load(): Promise<Implementation<P, Model>>;
}

/** Checks that a declaration's parts agree, and then forgets their types for the catalogue. */
export function declareAnalysis<Schema extends z.ZodObject, Model>(
  analysis: Analysis<Schema, z.output<Schema>, Model>,
): Analysis {
  return analysis as unknown as Analysis;
}

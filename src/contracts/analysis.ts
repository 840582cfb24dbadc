import type { z } from "zod";
import type { Page, Viewport } from "../figures/presentation";
import type { Table } from "../figures/table";
import type { Solve } from "../math/linear-program";
import type { Selection } from "../query/selection";
import type { Measure, NumberColumn } from "../trace/columns";
import type { Jobs } from "../trace/jobs";
import type { CodePath } from "../trace/method-names";
import type { LogUse } from "../trace/screening";
import type { DatasetKind } from "../trace/trace";
import type { Reference } from "./references";
import type { StudyCard } from "./study-card";

/** Parameters are plain data, and may be nested. */
export type Value = string | number | null | Value[] | { [name: string]: Value | undefined };
export type Parameters = Record<string, Value | undefined>;

/** What `run` returns: plain data, so that it can cross between threads. */
export interface Result<Model = unknown> {
  /** NaN where unknown. */
  values: Record<string, number>;
  tables: Table[];
  /** One value for each job of the workload. */
  columns: Record<string, NumberColumn<Float64Array>>;
  /** Conventions, and jobs left out. */
  notes: string[];
  /** One for each log. A methods paragraph then gives these in place of the notes. */
  uses?: LogUse[];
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
export interface TraceContext {
  /** The trace's name. */
  title: string;
  /** The trace before the rules. */
  whole: Jobs;
  /** The rules in force. */
  rules: { name: string; expression: string }[];
  inputs: Input[];
}

export interface RunContext<Model> extends Partial<TraceContext> {
  onProgress?: (share: number) => void;
  /** The share of the log's core-hours that the rules remove, if they remove any job. */
  removedByRules?: number;
  /** The model of an earlier run that differs only in the declaration's `refinements`. */
  earlier?: Model;
  /** For an analysis that `solves`. */
  solve?: Solve;
}

/** A finished run, with the workload that it ran on and the selection within that. */
export interface RunView<P = Parameters, Model = unknown> extends TraceContext {
  label: string;
  /** The run's palette index, which never changes. */
  colour: number;
  parameters: P;
  result: Result<Model>;
  jobs: Jobs;
  selection: Selection;
}

export interface Implementation<P, Model, Shows extends Page = Page> {
  /** Pure and seeded; may be slow. */
  run(jobs: Jobs, parameters: P, context: RunContext<Model>): Result<Model>;
  /**
   * For an analysis made of independent runs: the numbers of the runs to perform. Its parameter
   * `only` can restrict them, and its model stores each under its number.
   */
  parts?(jobs: Jobs, parameters: P, inputs?: Input[]): number[];
  /** Cheap: brushing and zooming call only this. Gets at least one run. */
  present(runs: RunView<P, Model>[], viewport: Viewport): Shows;
}

/** One choice of a parameter, such as a policy, that brings parameters of its own. */
export interface Variant {
  parameters: z.ZodRawShape;
  /** The variant's defaults for parameters that are left unset. */
  defaults?: Parameters;
}

/** Everything about an analysis that is known without loading its code. */
export interface Declaration<P = Parameters> {
  id: string;
  title: string;
  question: string;
  /** The view of the dashboard that shows it, if that has another id. */
  view?: string;
  study?: StudyCard;
  /** The kinds of dataset that it runs on, if not job traces. */
  takes?: DatasetKind[];
  /** What each named input is. The first takes the command line's files. */
  inputs: Record<string, string>;
  parameters: z.ZodObject;
  /** The choices of the parameter `by`, and what stands for any other value of it. */
  variants?: { by: string; choices: Record<string, Variant>; other?: Variant };
  values: Record<string, Measure>;
  /** The values that mean nothing under these parameters. Only scripts get them. */
  hides?(parameters: P): string[];
  /** What each new job column means. */
  columns: Record<string, string>;
  /**
   * `live`: cheap, and follows the rules. `latest`: a run replaces the one before.
   * `compared`: runs with different parameters stand side by side.
   */
  keeps: "live" | "latest" | "compared";
  /**
   * On a large log the dashboard first shows it on fewer jobs: the start of the log, or a sample if
   * no job's result depends on its neighbours. One that is about a single job gives that job's row,
   * and is shown on the jobs that lead up to it.
   */
  preview?: "start" | "sample" | ((parameters: P, jobs: Jobs) => number);
  /** Parameters that make a preview quicker, such as fewer repeats. */
  inPreview?: Parameters;
  /** The most memory that a run takes, if that is well above a forecast's. */
  bytesPerJob?(parameters: Parameters): number;
  /** It needs a solver of linear programs. */
  solves?: true;
  /** Parameters that can change without repeating the slow part. */
  refinements?: string[];
  /**
   * Parameters added since parts may have been stored, with the values under which those parts are
   * still valid.
   */
  added?(parameters: Parameters, jobs: Jobs): Parameters;
  /** Fields that it has come to read since parts may have been stored. Those parts' digests lack them. */
  addedReads?: string[];
  /** Fills in the defaults that depend on the log. `given` is not checked yet, and may be text as typed. */
  suitedTo?(jobs: Jobs, given: Parameters): Parameters;
  /** The fields that `run` reads; only these are copied to its worker. */
  reads(parameters: P, jobs: Jobs): string[];
  /** Where `run` works on the further inputs too, the columns that it reads from each. */
  readsOfInput?(input: Jobs, parameters: P): string[];
  /** The policies and predictors that these parameters name. `given` may be text as typed. */
  methodsIn?(given: Parameters): unknown[];
  /** Throws if a duration in `bare` (those given with no unit) is implausible as seconds. */
  checkBare?(jobs: Jobs, parameters: P, bare: string[]): void;
  /**
   * A clause that follows "We" in a methods paragraph. `all` holds the parameters of every compared
   * run.
   */
  method?(parameters: P, jobs: string, all: P[]): string;
  /** The parameters that `method` puts in words, so that the paragraph need not list them. */
  says?: string[];
  /** The publications behind the methods that these parameters use. */
  cites?(parameters: P): Reference[];
  /** A run's label, if not the id. */
  label?(parameters: P): string;
  /** A run's preferred palette index, used if no other run has it. */
  colour?(parameters: P): number;
}

export const runsOn = ({ takes = ["jobs"] }: Declaration, kind: DatasetKind) =>
  takes.includes(kind);

export interface Analysis extends Declaration {
  load(): Promise<Implementation<Parameters, unknown>>;
}

/** The names and types that the compiler knows of an analysis. */
export interface Signature {
  id: string;
  /** The parameters as a caller gives them, and with their defaults filled in. */
  given: object;
  parameters: object;
  input: string;
  value: string;
  column: string;
}

/** Carries a type to the catalogue and the API. It has no value when the program runs. */
export interface Typed<Types> {
  types?: Types;
}

type OneOf<By extends string, Choices extends Record<string, Variant>> = {
  [Id in keyof Choices]: { [Key in By]?: Id } & {
    [Name in keyof Choices[Id]["parameters"]]?: z.input<Choices[Id]["parameters"][Name]>;
  };
}[keyof Choices];

export function declareAnalysis<
  Id extends string,
  Schema extends z.ZodObject,
  Input extends string,
  Value extends string,
  Column extends string,
  By extends string = never,
  Choices extends Record<string, Variant> = never,
>(
  declaration: Declaration<z.output<Schema>> & {
    id: Id;
    parameters: Schema;
    variants?: { by: By; choices: Choices; other?: Variant };
    inputs: Record<Input, string>;
    values: Record<Value, Measure>;
    columns: Record<Column, string>;
  },
) {
  return declaration as Declaration &
    Typed<{
      id: Id;
      given: [By] extends [never]
        ? z.input<Schema>
        : z.input<Schema> & (OneOf<By, Choices> | { [Key in By]: CodePath });
      parameters: z.output<Schema>;
      input: Input;
      value: Value;
      column: Column;
    }>;
}

/** Joins a declaration to its code, which is loaded on first use. */
export function withCode<Types extends Signature, Model, Shows extends Page>(
  declaration: Declaration & Typed<Types>,
  load: () => Promise<Implementation<NoInfer<Types["parameters"]>, Model, Shows>>,
) {
  return { ...declaration, load } as Analysis & Typed<Types & { page: Shows }>;
}

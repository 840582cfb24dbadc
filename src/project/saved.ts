import type { Value } from "../contracts/analysis";
import { editsSchema, MAX_PANELS, styleSchema, tableEditsSchema } from "../figures/style";
import type { ImportSettings } from "../formats/settings";
import { importSettingsSchema } from "../formats/settings-schema";
import { clusterSchema } from "../trace/cluster/schema";
import { RESOURCE_IDS } from "../trace/resources";
import { z } from "../trace/zod";

// What a project file holds. docs/project-format.md describes it; keep the two in step.

export const FORMAT = "queuelore-project";
export const FORMAT_VERSION = 2;

const cell = z.union([z.string(), z.number(), z.null()]);
const value: z.ZodType<Value> = z.lazy(() => z.union([cell, z.array(value), parameters]));
const parameters = z.record(z.string(), value.optional());
const sourceId = z.string().regex(/^([0-9a-f]{64}|sample|sample-resources)$/);
const digest = z.string().regex(/^[0-9a-f]{64}$/);

const rule = z.object({ name: z.string(), expression: z.string(), enabled: z.boolean() });

const computed = z.object({
  name: z.string(),
  /** For a column that is joined from a `table`: its key there, in quotes. */
  expression: z.string(),
  table: sourceId.optional(),
  /** That table's import settings, so that a run is out of date once they change. */
  reading: z.string().optional(),
});

const input = { name: z.string(), source: sourceId };

const run = z.object({
  label: z.string().regex(/^[A-Za-z_]\w*$/),
  analysis: z.string(),
  parameters,
  colour: z.int().min(0),
  computed: z.array(computed).optional(),
  rules: z.array(rule),
  get needs() {
    return z.array(run);
  },
  get inputs() {
    return z.array(inputRecipe).optional();
  },
  digest: digest.optional(),
  /** A file has these in `results`, once for all the runs with that digest. */
  parts: z.string().optional(),
});

const setup = z.object({
  computed: z.array(computed).optional(),
  rules: z.array(rule),
  runs: z.array(run),
});

const inputRecipe = z.object({
  ...input,
  computed: z.array(computed).optional(),
  rules: z.array(rule),
  get runs() {
    return z.array(run);
  },
});

const viewSchema = z.object({ parameters, inputs: z.array(z.object(input)) });

const span = z.tuple([z.number(), z.number()]).refine(([from, to]) => from < to);
const camera = z.tuple([z.number(), z.number()]);
const options = z.record(z.string(), z.string());

const recipe = z.object({
  source: sourceId,
  ...setup.shape,
  inputs: z.array(inputRecipe).optional(),
  analysis: z.string(),
  parameters,
  /** The id of a figure, or of a table. */
  figure: z.string(),
  /** What the caption calls the trace. */
  shortName: z.string().optional(),
  selection: z.array(z.object({ source: z.string(), expression: z.string() })),
  zoom: span.optional(),
  camera: camera.optional(),
  options: options.optional(),
});

const pin = z.object({
  name: z.string(),
  panels: z
    .array(z.object({ recipe, edits: editsSchema.default({}) }))
    .min(1)
    .max(MAX_PANELS),
  table: tableEditsSchema.optional(),
  style: styleSchema.prefault({}),
});

const fileIdentity = { name: z.string(), size: z.int().min(0), sha256: sourceId };

const file = z.object({ ...fileIdentity, entries: z.array(z.string()).optional() });

const request = z.object({ analysis: z.string(), parameters });

const tableLayout = z.object({
  sort: z.array(z.object({ field: z.string(), descending: z.boolean() })).optional(),
  order: z.array(z.string()).optional(),
  pinned: z.array(z.string()).optional(),
  widths: z.record(z.string(), z.number()).optional(),
  shown: z.record(z.string(), z.boolean()).optional(),
});

const display = z.object({
  by: z.string().optional(),
  resource: z.enum(RESOURCE_IDS).optional(),
  capacities: z.partialRecord(z.enum(RESOURCE_IDS), z.number().positive().optional()).optional(),
  camera: camera.optional(),
  options: options.optional(),
  zooms: z.record(z.string(), span.optional()).optional(),
  noFirstRuns: z.array(z.string()).optional(),
  pages: z.record(z.string(), z.int().min(0).optional()).optional(),
  jobTable: tableLayout.optional(),
});

const source = z.object({
  ...fileIdentity,
  files: z.array(file).min(1).optional(),
  kind: z.string().optional(),
  shortName: z.string().optional(),
  settings: (importSettingsSchema as z.ZodType<ImportSettings>).optional(),
  ...setup.shape,
  views: z.record(z.string(), viewSchema).optional(),
  requests: z.array(request).optional(),
  cluster: clusterSchema.optional(),
  display: display.optional(),
  closed: z.literal(true).optional(),
});

const report = z.object({
  name: z.string(),
  parameters,
  computed: z.array(computed).optional(),
  rules: z.array(rule),
  table: sourceId.optional(),
  rates: sourceId.optional(),
  zone: importSettingsSchema.shape.zone,
});

const module = z.object({
  name: z.string(),
  kind: z.enum(["policy", "predictor"]),
  text: z.string(),
});

export const projectSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  madeWith: z.string(),
  sources: z.array(source),
  active: sourceId.optional(),
  figures: z.array(pin),
  reports: z.array(report).optional(),
  tables: z.record(z.string(), z.array(z.record(z.string(), cell))).optional(),
  modules: z.array(module).optional(),
  style: styleSchema.optional(),
  results: z.record(digest, z.string()).optional(),
});

/** Defines the workload that analyses run on. */
export type Rule = z.output<typeof rule>;
/** A column that the user has defined, or joined from a table. */
export type Computed = z.output<typeof computed>;
/** The rules, with the runs and computed columns that go with them. */
export type TraceSetup = z.output<typeof setup>;
/** The parameters and inputs of a view. */
export type SavedView = z.output<typeof viewSchema>;
/** All that it takes to make a run again: `needs` are the runs whose columns its rules use. */
export type RunRecipe = z.output<typeof run>;
/** A further input, with the rules that it is under. */
export type InputRecipe = z.output<typeof inputRecipe>;
/** All that it takes to make a figure again. */
export type Recipe = z.output<typeof recipe>;
/** A pinned figure, of one panel or several. With `table`, its one panel is a table. */
export type Pin = z.output<typeof pin>;
export type SavedFile = z.output<typeof file>;
/** A trace in the project: one whole file or those in `files`, with its import settings and work. */
export type SavedSource = z.output<typeof source>;
/** A usage report that can be applied to any log. */
export type SavedReport = z.output<typeof report>;
/** A policy or a predictor that the user has written. */
export type SavedModule = z.output<typeof module>;
export type Project = z.output<typeof projectSchema>;
/** A run that has been asked for, with its parameters as they were typed. */
export type RunRequest = z.output<typeof request>;
/** Display settings, such as zooms and pages. They change no result. */
export type Display = z.output<typeof display>;
/** What the user has done to a table's columns. Widths are in pixels. */
export type TableLayout = z.output<typeof tableLayout>;
/** All of a user's work. */
export type Document = Omit<Project, "format" | "version" | "madeWith" | "results">;

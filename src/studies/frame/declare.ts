import type { Analysis, Declaration, Parameters, Signature, Typed } from "../../contracts/analysis";
import { CLUSTER_INPUT, cluster, JOB_TRACE, only, values } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import type { Reference } from "../../contracts/references";
import type { Need, StudyCard } from "../../contracts/study-card";
import type { StudyTable } from "../../contracts/study-tables";
import type { Row } from "../../figures/table";
import { NOUNS } from "../../trace/format";
import { isJobTrace } from "../../trace/series";
import { z } from "../../trace/zod";
import type { Metric } from "./scores";
import type { FrameParameters, Rivals, Study, StudyFrame, StudyPage } from "./study";

const MOST_REPEATS = 1000;

const HEADINGS = {
  sharing: "Sharing machines",
  planning: "Capacity, cost, energy and carbon",
  illustrative: "Illustrative models",
};

export type ParametersOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface StudyDeclaration<
  Id,
  Shape,
  M extends string,
  Rival extends string,
  Input extends string,
  Table,
  Described,
> extends Pick<Declaration, "title" | "question" | "takes" | "solves" | "added" | "addedReads"> {
  id: Id;
  heading: keyof typeof HEADINGS;
  /** Completes the sentence "The method follows …". */
  after: string;
  /** A sentence that credits the sources of the study's other parts. */
  others?: string;
  /** Completes "Our own: …". */
  own: string;
  /** For the methods text: completes "We …", given a description of the jobs. */
  method(jobs: string): string;
  cites?: Reference[];
  /** The inputs that its answer rests on. */
  needs: Need[];
  /** It uses the cluster's description, if there is one. */
  takesCluster?: Described;
  /** Time series that the study can use in addition to the trace. */
  beside?: { name: Input; about: string; suits: StudyCard["suits"] };
  tables?: (StudyTable & { id: Table })[];
  reads: string[];
  assumptions: Shape;
  /** The default number of repeats. Unset for a study with no randomness. */
  repeats?: number;
  metrics: Record<M, Metric>;
  /** The metrics of the verdict and of the comparison's charts, the most important first. */
  judgedBy: NoInfer<M>[];
  /** Metrics of other policies, reported as values beside the method's. */
  rivals?: Rivals<NoInfer<M>, Rival>;
}

const repeatParameters = (repeats: number) => ({
  repeats: parameter(z.int().min(1).max(MOST_REPEATS).default(repeats), {
    label: "Repeats",
    help: "How many times the study is run, each with new random draws. Two or more give confidence intervals.",
  }),
  seed: parameter(z.int().default(1), {
    label: "Seed",
    help: "The random seed of the first repeat. Each later repeat adds 1 to it.",
    shown: "on request",
  }),
});

const cell = z.union([z.string(), z.number(), z.null()]);

const tableParameter = ({ id, title, fields }: StudyTable) =>
  parameter(
    z
      .array(
        z.partialRecord(z.enum(["name", ...fields.map(({ key }) => key)]), cell),
        `It must be a JSON list of rows. To use a file, give it with --input ${id}=FILE`,
      )
      .optional(),
    {
      label: title,
      takes: "a list of rows, typed as JSON",
      help: `Each may have ${["name", ...fields.map(({ key }) => key)].join(", ")}. The input ${id} gives the same from a file.`,
      shown: "never",
    },
  );

function sweepOf(assumptions: z.ZodRawShape) {
  const { properties = {} } = z.toJSONSchema(z.object(assumptions));
  const numeric = Object.entries(properties as Record<string, { type: string; label: string }>)
    .filter(([, { type }]) => type !== "string")
    .map(([name, { label }]) => [name, label]);
  return parameter(z.enum(numeric.map(([name]) => name)).optional(), {
    label: "Sweep",
    takes: "a numeric parameter",
    help: "Runs the study again for several values of this assumption.",
    names: Object.fromEntries(numeric),
    unset: "nothing",
  });
}

/** Makes an analysis of a study. Its values are the method's metrics. */
export function declareStudy<
  Id extends string,
  Shape extends z.ZodRawShape,
  M extends string,
  Rival extends string = never,
  Input extends string = never,
  Table extends string = never,
  Described extends true = never,
>(declared: StudyDeclaration<Id, Shape, M, Rival, Input, Table, Described>) {
  const { id, title, question, takes, beside, assumptions, metrics, judgedBy, repeats } = declared;
  const { tables = [], rivals = {}, solves, takesCluster } = declared;
  const reads = [...new Set([...declared.reads, ...(declared.addedReads ?? [])])];
  const byTable = <T>(of: (table: StudyTable) => T) =>
    Object.fromEntries(tables.map((table) => [table.id, of(table)]));
  const credit = [
    `The method follows ${declared.after}.`,
    declared.others,
    `Our own: ${declared.own}.`,
  ]
    .filter(Boolean)
    .join(" ");
  const declaration: Declaration = {
    id,
    title,
    question,
    takes,
    solves,
    study: {
      tables,
      heading: HEADINGS[declared.heading],
      after: declared.after,
      credit,
      needs: declared.needs,
      suits: beside?.suits,
    },
    inputs: {
      ...(takes ? { jobs: `A job trace, or a ${NOUNS[takes[1]].whole}` } : JOB_TRACE),
      ...(beside && { [beside.name]: beside.about }),
      ...(takesCluster && CLUSTER_INPUT),
      ...byTable(({ noun }) => `A table with a row for each ${noun}`),
    },
    parameters: z.object({
      ...assumptions,
      ...byTable(tableParameter),
      ...(takesCluster && { cluster }),
      ...(repeats && repeatParameters(repeats)),
      sweep: sweepOf(assumptions),
      values,
      only,
    }),
    values: {
      demonstration: { label: "Only a demonstration", unit: "flag" },
      ...metrics,
      ...Object.fromEntries(
        Object.entries<Rivals<M>[string]>(rivals).map(([name, [, metric, label]]) => [
          name,
          { label, unit: metrics[metric].unit },
        ]),
      ),
    },
    columns: {},
    keeps: "latest",
    refinements: ["only"],
    reads: (_, dataset) => (isJobTrace(dataset) ? reads : dataset.names()),
    added: declared.added,
    addedReads: declared.addedReads?.filter((name) => !declared.reads.includes(name)),
    readsOfInput: (input) => input.names(),
    method: (_, jobs) => declared.method(jobs),
    cites: () => declared.cites ?? [],
  };
  const assumed = Object.keys(assumptions);
  return { declaration, credit, assumptions: assumed, metrics, judgedBy, rivals } as StudyFrame &
    Typed<{
      id: Id;
      given: z.input<z.ZodObject<Shape>> & FrameParameters & { [Id in Table]?: Row[] };
      parameters: ParametersOf<Shape>;
      input: "jobs" | Input | Table | (Described extends true ? "cluster" : never);
      value: "demonstration" | M | Rival;
      column: never;
      metric: M;
    }>;
}

/** Joins a study's declaration to its code, which is loaded on first use. */
export function withStudy<Types extends Signature & { metric: string }, Detail>(
  frame: StudyFrame & Typed<Types>,
  loadStudy: () => Promise<{
    study: Study<NoInfer<Types["parameters"]>, NoInfer<Types["metric"]>, Detail>;
  }>,
) {
  async function load() {
    const [{ implement }, { study }] = await Promise.all([import("./implement"), loadStudy()]);
    return implement(frame, study as Study<Parameters, string, unknown>);
  }
  return { ...frame.declaration, load } as Analysis & Typed<Types & { page: StudyPage }>;
}

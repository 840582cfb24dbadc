import {
  type Analysis,
  declareAnalysis,
  type Parameters,
  type StudyCard,
} from "../../../result/analysis";
import { NOUNS } from "../../../result/format";
import { parameter } from "../../../result/parameters";
import type { Reference } from "../../../result/reference";
import type { StudyTable } from "../../../result/study-tables";
import { z } from "../../../result/zod";
import { JOB_TRACE, only, values } from "../../common-parameters";
import { isJobTrace } from "../../series/parameters";
import type { Metric, Study } from "./study";

const MOST_REPEATS = 1000;

const HEADINGS = {
  sharing: "Sharing machines",
  planning: "Capacity, cost, energy and carbon",
  illustrative: "Illustrative models",
};

export type ParametersOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

type Rivals<M> = Record<string, [policy: string, metric: M, label: string]>;

interface Declaration<Shape extends z.ZodRawShape, M extends string, Detail>
  extends Pick<Analysis, "id" | "title" | "question" | "takes" | "solves"> {
  heading: keyof typeof HEADINGS;
  /** To follow "The method is after". */
  after: string;
  /** A sentence on whom its other parts are after. */
  others?: string;
  /** To follow "Our own:". */
  own: string;
  /** What was done to these jobs, to follow "We". */
  method(jobs: string): string;
  cites?: Reference[];
  /** Series that it can use beside the trace. */
  beside?: { name: string; about: string; suits: StudyCard["suits"] };
  tables?: StudyTable[];
  reads: string[];
  assumptions: Shape;
  /** How often it is repeated, if it is a random model. */
  repeats?: number;
  metrics: Record<M, Metric>;
  /** The metrics of the verdict and of the comparison's charts, the most important first. */
  judgedBy: NoInfer<M>[];
  /** Further values, beside the method's metrics. */
  rivals?: Rivals<NoInfer<M>>;
  load(): Promise<{ study: Study<ParametersOf<Shape>, M, Detail> }>;
}

/** What the shared code needs of a study's declaration. */
export interface Frame {
  analysis: Analysis;
  credit: string;
  assumptions: string[];
  metrics: Record<string, Metric>;
  judgedBy: string[];
  rivals: Rivals<string>;
}

export interface FrameParameters extends Parameters {
  seed?: number;
  repeats?: number;
  sweep?: string;
  values?: string;
  only?: string;
}

const chance = (repeats: number) => ({
  repeats: parameter(z.int().min(1).max(MOST_REPEATS).default(repeats), {
    label: "Repeats",
    help: "With other random draws. Two or more give intervals.",
  }),
  seed: parameter(z.int().default(1), {
    label: "Seed",
    help: "Of the first repeat. The others follow on from it.",
    shown: "on request",
  }),
});

const tableParameter = ({ id, title, fields }: StudyTable) =>
  parameter(z.string().optional(), {
    label: title,
    takes: "a JSON list of rows",
    help: `Each may have ${["name", ...fields.map(({ key }) => key)].join(", ")}. The input ${id} gives the same from a file.`,
    shown: "never",
  });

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
export function declareStudy<Shape extends z.ZodRawShape, M extends string, Detail>(
  declared: Declaration<Shape, M, Detail>,
): Analysis {
  const { id, title, question, takes, beside, assumptions, metrics, judgedBy, repeats } = declared;
  const { tables = [], rivals = {}, solves } = declared;
  const byTable = <T>(of: (table: StudyTable) => T) =>
    Object.fromEntries(tables.map((table) => [table.id, of(table)]));
  const credit = [
    `The method is after ${declared.after}.`,
    declared.others,
    `Our own: ${declared.own}.`,
  ]
    .filter(Boolean)
    .join(" ");
  const analysis: Analysis = declareAnalysis({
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
      suits: beside?.suits,
    },
    inputs: {
      ...(takes ? { jobs: `A job trace, or a ${NOUNS[takes[1]].whole}` } : JOB_TRACE),
      ...(beside && { [beside.name]: beside.about }),
      ...byTable(({ noun }) => `A table with a row for each ${noun}`),
    },
    parameters: z.object({
      ...assumptions,
      ...byTable(tableParameter),
      ...(repeats && chance(repeats)),
      sweep: sweepOf(assumptions),
      values,
      only,
    }) as z.ZodObject<Record<string, z.ZodType<Parameters[string]>>>,
    values: {
      ...metrics,
      ...Object.fromEntries(
        Object.entries(rivals).map(([name, [, metric, label]]) => [
          name,
          { label, unit: metrics[metric].unit },
        ]),
      ),
    },
    columns: {},
    keeps: "latest",
    refinements: ["only"],
    reads: (_, dataset) => (isJobTrace(dataset) ? declared.reads : dataset.names()),
    readsOfInput: (input) => input.names(),
    method: (_, jobs) => declared.method(jobs),
    cites: () => declared.cites ?? [],
    async load() {
      const [{ implement }, { study }] = await Promise.all([
        import("./implement"),
        declared.load(),
      ]);
      const frame = {
        analysis,
        credit,
        assumptions: Object.keys(assumptions),
        metrics,
        judgedBy,
        rivals,
      };
      return implement(frame, study as unknown as Study<Parameters, string, unknown>);
    },
  });
  return analysis;
}

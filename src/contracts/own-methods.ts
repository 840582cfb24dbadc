import { DEFAULT_TIME_LIMIT, isColumn, isPath } from "../trace/method-names";
import { oneOf, z } from "../trace/zod";
import { parameter } from "./parameters";

// The parameters through which a researcher's own policies, predictors and columns come in.

const ALSO = {
  policy: "the path of a module or a program, such as ./mine.js",
  predictor: "column:NAME, or the path of a module, such as ./mine.js",
};

/** One of our methods, or one of the user's own. */
export function methodChoice<Id extends string>(own: keyof typeof ALSO, ours: string[]) {
  const isValid = (id: string) =>
    ours.includes(id) || isPath(id) || (own === "predictor" && isColumn(id));
  const schema = z
    .string()
    .refine(isValid, { error: ({ input }) => `${oneOf(input, ours)}, or ${ALSO[own]}` })
    .meta({ enum: ours, own, takes: `${ours.join(", ")}, or ${ALSO[own]}` });
  return schema as unknown as z.ZodType<Id, Id>;
}

export const COLUMNS_INPUT = {
  columns: "A table with job ids, whose other columns join the jobs; may be given several times",
};

const program = z.object({ file: z.string(), sha256: z.string() });

/** What every analysis takes that can run a user's code. */
export const OWN_CODE = {
  code: parameter(z.record(z.string(), z.union([z.string(), program])).optional(), {
    label: "Code",
    shown: "never",
    takes: "each module's text by its path, which is filled in from the files",
    help: "The code of your own policies and predictors, as it was when the run was made.",
  }),
  timeLimit: parameter(z.number().positive().optional(), {
    label: "Time for one answer",
    shown: "on request",
    unit: "duration",
    unset: `${DEFAULT_TIME_LIMIT} s`,
    help: `How long your own code may take for one answer before it is stopped. If unset, ${DEFAULT_TIME_LIMIT} s.`,
  }),
};

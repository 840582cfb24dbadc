import { intersection, type Mask } from "../../math/mask";
import { UsageError } from "../../trace/errors";
import { computedColumn, matching, parseFor } from "../../trace/expression/evaluate";
import { readLiteral } from "../../trace/expression/literals";
import { chainOf, namesIn } from "../../trace/expression/parse";
import { simpleTests } from "../../trace/expression/ranges";
import { isField, RUNTIME_SO_FAR } from "../../trace/fields";
import { DERIVED, Jobs } from "../../trace/jobs";
import type { JobData } from "../../trace/trace";
import type { Condition } from "../input";
import { OpeningError } from "../limits";
import { isDetail } from "../table/detail-names";

/** A long stretch of a log may have no value in these. */
export const RARE_COLUMNS = ["precedingJob", "thinkTime", RUNTIME_SO_FAR];

export interface Definition {
  name: string;
  expression: string;
}

/** The expressions that decide which jobs a slice has. Each looks at one job alone. */
export class SliceRules {
  readonly expressions: string[];
  /** The columns that they use, also through computed ones. */
  readonly names: Set<string>;
  readonly #define: Definition[];

  constructor(expressions: string[], define: Definition[]) {
    this.expressions = expressions;
    this.names = new Set(expressions.flatMap(namesIn));
    for (const { name, expression } of define.toReversed())
      if (this.names.has(name)) for (const used of namesIn(expression)) this.names.add(used);
    this.#define = define.filter(({ name }) => this.names.has(name));
  }

  /** `others` are the columns that the file has, though these jobs may have no value in them. */
  jobsOf(data: JobData, others: string[] = []): Jobs {
    const jobs = new Jobs(data);
    for (const name of [...others, ...RARE_COLUMNS]) {
      const mayBeOwn = !isField(name) || isDetail(name);
      const isMissing = !jobs.find(name) && mayBeOwn && !Object.hasOwn(DERIVED, name);
      if (isMissing && this.names.has(name)) jobs.attach(name, jobs.texts(name));
    }
    for (const { name, expression } of this.#define)
      jobs.attach(
        name,
        asFault(() => computedColumn(name, expression, jobs)),
      );
    return jobs;
  }

  matching(jobs: Jobs): Mask {
    const masks = this.expressions.map((each) => asFault(() => matching(each, jobs)));
    return intersection(masks) ?? new Uint8Array(jobs.count).fill(1);
  }

  /** The comparisons with a constant that `&&` joins. */
  conditions(jobs: Jobs): Condition[] {
    const tests = this.expressions
      .flatMap((each) =>
        chainOf(
          asFault(() => parseFor(each, jobs)),
          "&&",
        ),
      )
      .flatMap((part) => simpleTests(part) ?? []);
    return tests.map(({ field, operator, value }) => {
      const isWritten = typeof value === "string" && jobs.find(field)?.kind === "number";
      return {
        field,
        operator,
        value: isWritten ? asFault(() => readLiteral(value, jobs.unit(field), jobs.clock)) : value,
      };
    });
  }
}

/** The message then names the files that the rule does not suit. */
function asFault<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new OpeningError(`cannot be sliced that way. ${error.message}`);
  }
}

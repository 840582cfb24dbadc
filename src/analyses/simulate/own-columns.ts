import type { Parameters } from "../../contracts/analysis";
import {
  columnCautions,
  columnsNamedBy,
  columnsReadBy,
  isBuiltIn,
  requireColumn,
} from "../../engines/own/columns";
import { ORDER_VARIABLES } from "../../engines/scheduling/policies/formula";
import { countKnown } from "../../trace/columns";
import { namesIn } from "../../trace/expression/parse";
import { counted } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { type Code, isColumn, isPath } from "../../trace/method-names";
import { methodsOf } from "./parameters";

/** The columns that a policy's settings bring in, beside the fields that every scheduler knows. */
export function ownColumns(jobs: Jobs, settings: Parameters): string[] {
  const methods = methodsOf(settings).flatMap((id) => columnsReadBy(jobs, `${id}`));
  return [...new Set([...methods, ...termsOf(jobs, settings)])];
}

const termsOf = (jobs: Jobs, { order, backfill, confidenceOf }: Parameters) =>
  namesIn([order, backfill, confidenceOf].join(" ")).filter(
    (name) => !isBuiltIn(name) && !ORDER_VARIABLES.includes(name) && jobs.find(name),
  );

export const estimateColumns = ({ estimate, orderEstimate }: Parameters) =>
  [estimate, orderEstimate].filter(isColumn);

/** Throws, with the log's own columns to suggest, if an estimate's column is not there. */
export function checkColumns(jobs: Jobs, policies: Parameters[]): void {
  for (const id of policies.flatMap(estimateColumns)) requireColumn(jobs, id);
}

/** Sentences on the columns that these policies rely on, the gravest first. */
export function describeOwnColumns(jobs: Jobs, policies: Parameters[]): string[] {
  const estimates = new Set(policies.flatMap(estimateColumns).map((id) => requireColumn(jobs, id)));
  const terms = new Set(policies.flatMap((each) => termsOf(jobs, each)));
  const inCode = policies.flatMap((each) =>
    methodsOf(each)
      .filter(isPath)
      .flatMap((path) => columnsNamedBy(jobs, path, each.code as Code)),
  );
  const names = [...new Set([...estimates, ...terms, ...inCode])];
  const gaps = (some: Set<string>, consequence: string) =>
    [...some].flatMap((name) => {
      const column = jobs.find(name);
      const lacking = column ? jobs.count - countKnown(column) : 0;
      return lacking > 0
        ? `${name} has no value for ${counted(lacking, "job")}. ${consequence}`
        : [];
    });
  return [
    ...columnCautions(jobs, names, [...estimates]),
    ...gaps(estimates, "Their estimate is their request."),
    ...gaps(terms, "They go to the back of the queue."),
  ];
}

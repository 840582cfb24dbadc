import type { Result } from "../../../contracts/analysis";
import { isCategory } from "../../../figures/charts/dimensions";
import { rowsWhere } from "../../../query/selector";
import { InputError } from "../../../trace/errors";
import { groupingFields } from "../../../trace/grouping-names";
import type { Jobs } from "../../../trace/jobs";
import { resourceOf } from "../../../trace/resources";
import type { ChartParameters } from "./declaration";

/**
 * The parameters with default fields filled in, and without those that the kind of chart ignores.
 */
export interface ChartSpec extends ChartParameters {
  x: string;
}

export function run(jobs: Jobs, parameters: ChartParameters): Result<ChartSpec> {
  jobs.requireAny();
  const { kind } = parameters;
  const { size } = resourceOf(jobs, parameters.resource);
  const available = ["runtime", size, "wait", "submit", "hour"].filter((field) => jobs.has(field));
  const x = parameters.x ?? (kind === "time" ? "submit" : available[0]);
  const paired = kind === "scatter" || kind === "heat";
  const y = paired
    ? (parameters.y ?? available.find((field) => field !== x) ?? x)
    : kind === "time"
      ? parameters.y
      : undefined;
  const charted = y ? [x, y] : [x];
  const fields = charted.flatMap(groupingFields);
  for (const field of fields) jobs.require(field, "this chart");
  const category = charted.find((field) => field !== "weekday" && isCategory(jobs, field));
  if (category && kind !== "histogram" && kind !== "heat")
    throw new InputError(
      `${category} holds no numbers. Split by it instead, or choose a histogram or a heat map.`,
    );
  if (kind === "time" && jobs.unit(x) !== "time")
    throw new InputError(`${x} is not a time. For a time series choose submit, start or end.`);
  const known = rowsWhere(jobs, ...fields.map((field) => `known(${field})`));
  const split = kind === "heat" ? undefined : parameters.split;
  return {
    values: { jobs: known?.count ?? jobs.count },
    tables: [],
    columns: {},
    notes: [],
    model: { ...parameters, x, y, split },
  };
}

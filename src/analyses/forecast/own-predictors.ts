import { columnCautions, columnsNamedBy, requireColumn } from "../../engines/own/columns";
import { scoredJobs } from "../../engines/prediction/scored";
import type { Mask } from "../../math/mask";
import { InputError } from "../../trace/errors";
import { counted, formatNumber, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { type Code, isColumn, isPath } from "../../trace/method-names";
import type { LogUse } from "../../trace/screening";

const columnsAmong = (jobs: Jobs, ids: string[]) =>
  ids.filter(isColumn).map((id) => requireColumn(jobs, id));

/** The jobs for which every column among these predictors has a value, unless that is all of them. */
export function coveredBy(jobs: Jobs, ids: string[]): Mask | undefined {
  const names = columnsAmong(jobs, ids);
  if (names.length === 0) return undefined;
  const columns = names.map((name) => jobs.values(name));
  const mask = new Uint8Array(jobs.count).map((_, job) =>
    Number(columns.every((values) => Number.isFinite(values[job]))),
  );
  if (!mask.includes(1))
    throw new InputError(`No job has a value for each of ${listed.format(names)}.`);
  return mask.includes(0) ? mask : undefined;
}

export function logUseOf(jobs: Jobs, covered?: Mask): LogUse {
  const { rows, excluded } = scoredJobs(jobs);
  const count = covered ? rows.filter((job) => !covered[job]).length : 0;
  const lacking = count > 0 ? [{ reason: "with no prediction", count }] : [];
  return { jobs: rows.length - count, excluded: [...excluded, ...lacking] };
}

/** Sentences on the columns that these predictors are, or read. The gravest comes first. */
export function describeOwnPredictors(jobs: Jobs, ids: string[], code?: Code): string[] {
  const names = columnsAmong(jobs, ids);
  const read = new Set([
    ...names,
    ...ids.filter(isPath).flatMap((path) => columnsNamedBy(jobs, path, code)),
  ]);
  const covered = coveredBy(jobs, ids)?.reduce((sum, each) => sum + each, 0);
  return [
    ...columnCautions(jobs, [...read], names),
    ...(covered === undefined
      ? []
      : [
          `Only ${formatNumber(covered)} of the ${counted(jobs.count, "job")} have a value for ${listed.format(names)}, so the others are not scored.`,
        ]),
    ...names.flatMap((name) => {
      const count = jobs.numbers(name).filter((seconds) => seconds <= 0).length;
      return count > 0
        ? `${name} is zero or negative for ${counted(count, "job")}, which counts as 1 s.`
        : [];
    }),
  ];
}

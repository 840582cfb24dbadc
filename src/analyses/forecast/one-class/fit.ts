import { logOf } from "../../../engines/prediction/predictor";
import { columnsOf, type Table } from "../../../figures/table";
import { gather } from "../../../math/order";
import { fitPolynomial } from "../../../math/polynomial";
import { totals } from "../../../math/statistics";
import { counted, formatValue } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { meanAndDeviation } from "../errors";
import type { ClassParameters } from "./declaration";

type Choice = Pick<ClassParameters, "degree" | "fitTo">;
export type Fit = ReturnType<typeof fitRuntimes>;

/**
 * Fits a polynomial to run time against job order. Undefined unless there are more jobs than its
 * degree.
 */
export function fitRuntimes(jobs: Jobs, rows: Uint32Array, { degree, fitTo }: Choice) {
  if (rows.length <= degree) return undefined;
  const runtimes = gather(jobs.numbers("runtime"), rows);
  const inLogs = fitTo === "logarithms";
  const values = inLogs ? runtimes.map(logOf) : runtimes;
  const { at } = fitPolynomial(values, degree);
  const secondsAt = (i: number) => (inLogs ? Math.exp(at(i)) : at(i));
  const errors = runtimes.map((runtime, i) => secondsAt(i) - runtime);
  const meanOf = (each: Float64Array) => totals(each).mean;
  const centre = meanOf(values);
  const variance = meanOf(values.map((value) => (value - centre) ** 2));
  const isConstant = values.every((value) => value === values[0]);
  return {
    secondsAt,
    jobs: rows.length,
    absolute: meanOf(errors.map(Math.abs)),
    rootMeanSquare: Math.sqrt(meanOf(errors.map((error) => error ** 2))),
    signed: meanAndDeviation(errors.map((error, i) => error / runtimes[i])),
    explained: isConstant
      ? NaN
      : 1 - meanOf(values.map((value, i) => (at(i) - value) ** 2)) / variance,
  };
}

export const tooFewFor = (degree: number) =>
  `A polynomial of degree ${degree} needs at least ${counted(degree + 1, "job")}.`;

export function fitTable({ clock }: Jobs, fit: Fit, { degree, fitTo }: Choice): Table {
  const measures = fit
    ? ([
        ["Jobs", fit.jobs, "count"],
        ["Mean absolute error", fit.absolute, "duration"],
        ["Root mean square error", fit.rootMeanSquare, "duration"],
        ["Mean signed error", fit.signed.mean, "share"],
        ["Its deviation", fit.signed.deviation, "share"],
        [`Variance of the ${fitTo} explained`, fit.explained, "share"],
      ] as const)
    : [];
  return {
    id: "fit-errors",
    title: "Errors of the fit",
    hint: fit ? "In-sample: measured on the jobs used for the fit" : tooFewFor(degree),
    clock,
    columns: columnsOf({ measure: ["Measure", "text"], shown: ["Value", "text"] }),
    rows: measures.map(([measure, value, unit]) => ({
      measure,
      shown: formatValue(value, unit, clock),
      value,
    })),
  };
}

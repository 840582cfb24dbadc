import { sweptValues } from "../../../../contracts/experiment";
import { parametersOf } from "../../../../contracts/parameters";
import type { Jobs } from "../../../../trace/jobs";
import { simulate } from "../../declaration";
import { anyUsesDeadlines, type ComparedPolicy, comparedPolicies } from "../compared-policies";
import { baseMachine } from "../trials";
import { type SweepParameters, sweptPolicies } from "./declaration";
import { SWEEP_DEFAULTS } from "./defaults";

export const MACHINE_FACTORS = [1, 1.1, 1.25, 1.5, 2];

/** The parameters that only concern deadlines. */
export const DEADLINE_PARAMETERS = ["confidence", "giveUp", "slack"];

export const metricOf = ({ metric, parameter }: SweepParameters) =>
  metric ?? (DEADLINE_PARAMETERS.includes(parameter) ? "deadlinesMet" : "meanBoundedSlowdown");

export const showsDeadlines = (policies: ComparedPolicy[], parameters: SweepParameters) =>
  DEADLINE_PARAMETERS.includes(parameters.parameter) ||
  parameters.metric === "deadlinesMet" ||
  anyUsesDeadlines(policies);

/** A sweep's runs, value by value. */
export function gridOf(jobs: Jobs, parameters: SweepParameters) {
  const { parameter: name, values: typed = SWEEP_DEFAULTS[name]?.values } = parameters;
  const [about] = parametersOf(simulate).filter((each) => each.name === name);
  const sizes = () =>
    MACHINE_FACTORS.map((factor) =>
      Math.round(
        name === "widest"
          ? baseMachine(jobs, parameters).widest / factor
          : baseMachine(jobs, parameters).processors * factor,
      ),
    );
  const values = sweptValues(simulate, about, typed ?? sizes().join());

  // Machines of several sizes get the same jobs: those that fit the smallest.
  const smallest = Math.min(values[0], parameters.widest ?? Infinity);
  // Default sizes are multiples of the current machine, and keep its pools.
  const machine = () => (typed ? parameters : baseMachine(jobs, parameters)).machine;
  const workload =
    name === "processors"
      ? { ...parameters, machine: machine(), processors: values[0], widest: smallest }
      : parameters;
  const policies = comparedPolicies(sweptPolicies(parameters), workload);
  const runs = values.flatMap((value) => policies.map((policy) => ({ value, policy })));
  return {
    measure: {
      label: name === "amount" && parameters.changes ? `? in "${parameters.changes}"` : about.label,
      unit: about.unit ?? "number",
    },
    values,
    policies,
    runs,
    workload,
  };
}

import { sweptValues } from "../../../../contracts/experiment";
import { parametersOf } from "../../../../contracts/parameters";
import type { Jobs } from "../../../../trace/jobs";
import { simulate } from "../../declaration";
import { comparedPolicies } from "../compared-policies";
import { DEFAULT_POLICIES } from "../parameters";
import { baseMachine } from "../trials";
import type { SweepParameters } from "./declaration";
import { SWEEP_DEFAULTS } from "./defaults";

const MACHINE_FACTORS = [1, 1.1, 1.25, 1.5, 2];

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
  const policies = comparedPolicies(
    parameters.policies ?? SWEEP_DEFAULTS[name]?.policies ?? DEFAULT_POLICIES,
    workload,
  );
  const runs = values.flatMap((value) => policies.map((policy) => ({ value, policy })));
  return {
    measure: {
      label: name === "amount" ? `? in "${parameters.changes}"` : about.label,
      unit: about.unit ?? "number",
    },
    values,
    policies,
    runs,
    workload,
  };
}

import type { Parameters } from "../../contracts/analysis";
import { defaultParameters, parametersOf, toText } from "../../contracts/parameters";
import { analysisById } from "../../project/catalogue";
import { shortName } from "../../trace/method-names";

interface Run {
  label: string;
  parameters: Parameters;
}

/**
 * The form values that make an experiment repeat some runs of `simulate`. A setting goes in its own
 * field if the experiment has one and the runs agree on it, and otherwise in `policies`.
 */
export function formFor(analysisId: string, runs: Run[]): Record<string, string> {
  const simulate = analysisById("simulate");
  const shared = parametersOf(analysisById(analysisId)).filter(
    ({ name, shown }) => name in simulate.parameters.shape && shown !== "never",
  );
  const agreed = shared.filter(({ name }) =>
    runs.every(({ parameters }) => parameters[name] === runs[0].parameters[name]),
  );
  const fields = shared.map((each) => {
    const value = agreed.includes(each) ? runs[0].parameters[each.name] : each.default;
    return [each.name, toText(value ?? "", each)];
  });
  const policies = runs.map(({ label, parameters }) => {
    const defaults = defaultParameters(simulate, parameters);
    const changes = Object.entries(parameters)
      .filter(
        ([name, value]) => !["name", "cluster", "code"].includes(name) && value !== defaults[name],
      )
      .filter(([name]) => !agreed.some((each) => each.name === name))
      .map((setting) => setting.join("="));
    const name =
      label !== shortName(`${parameters.policy}`) || changes.length > 0 ? [`name=${label}`] : [];
    return [parameters.policy, ...name, ...changes].join(", ");
  });
  return { ...Object.fromEntries(fields), policies: policies.join("; ") };
}

/** An error if the policies differ in a parameter that the experiment overrides, and otherwise "". */
export function conflictIn(analysisId: string, policies: string, swept: string): string {
  const overridden: Record<string, Record<string, string>> = {
    sweep: { [swept]: "which is what this sweep varies. Vary something else" },
    sizing: {
      processors: "which is what this experiment searches for. Compare them in another experiment",
      machine: "and all are sized on one kind of machine. Compare them in another experiment",
    },
    repeats: {
      seed: "and each repeat gives all of them one seed. Compare them in another experiment",
    },
  };
  const entries = policies.split(";").filter((entry) => entry.trim());
  const differs = (name: string) =>
    new Set(entries.map((entry) => RegExp(`,\\s*${name}\\s*=(?!=)([^,]*)`).exec(entry)?.[1].trim()))
      .size > 1;
  const [name, reason] =
    Object.entries(overridden[analysisId] ?? {}).find(([name]) => differs(name)) ?? [];
  return name ? `These policies differ in ${name}, ${reason}, or remove ${name} from them.` : "";
}

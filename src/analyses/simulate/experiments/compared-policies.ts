import type { Parameters } from "../../../contracts/analysis";
import { resolveParameters } from "../../../contracts/parameters";
import { CATEGORY_COLOURS, freeColour } from "../../../figures/figure";
import { UsageError } from "../../../trace/errors";
import { listed } from "../../../trace/format";
import { shortName } from "../../../trace/method-names";
import { describePolicies, simulate } from "../declaration";
import { asksForDeadlines, runName, type SimulateParameters, WORKLOAD } from "../parameters";
import { colourOf } from "../policies";
import type { PolicyList } from "./parameters";
import { entriesIn, entriesOf } from "./policy-list";

/** A policy with its settings, as one of several. */
export interface ComparedPolicy {
  name: string;
  colour: number;
  /** Its parameters, with these changes. */
  with(changes?: Parameters): SimulateParameters;
}

/** Those of an experiment's parameters that all its policies share. */
export const workloadIn = (parameters: Parameters): Parameters =>
  Object.fromEntries(Object.keys(WORKLOAD).map((name) => [name, parameters[name]]));

/** Parses a list of policies. Each takes its workload parameters from `shared`. */
export function comparedPolicies(list: PolicyList, shared: Parameters): ComparedPolicy[] {
  const entries = entriesOf(list);
  if (entries.length === 0 || entries.length > CATEGORY_COLOURS)
    throw new UsageError(`policies must hold from 1 to ${CATEGORY_COLOURS} policies.`);
  const names = entries.map(({ policy, name, ...rest }) =>
    runName(
      String(
        name ??
          [
            shortName(String(policy)),
            ...Object.entries(rest).map((setting) => setting.join("=")),
          ].join(", "),
      ),
    ),
  );
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice)
    throw new UsageError(`policies holds ${twice} twice. Remove one, or give it another name.`);
  const workload = workloadIn(shared);
  const colours: number[] = [];
  return entries.map((entry, i) => {
    const resolved = (changes?: Parameters) =>
      resolveParameters(simulate, { ...workload, ...entry, ...changes }) as SimulateParameters;
    colours.push(freeColour(colours, colourOf(resolved().policy)));
    return { name: names[i], colour: colours[i], with: resolved };
  });
}

export const anyUsesDeadlines = (policies: ComparedPolicy[]) =>
  policies.some((each) => asksForDeadlines(each.with()));

/** For a methods paragraph, as in "EASY backfilling and FCFS, using requested run times". */
export function describeCompared(list: PolicyList): string {
  const entries = entriesOf(list);
  const policies = comparedPolicies(list, {});
  const changed = entries.flatMap(({ policy, name, estimate, ...rest }, i) => {
    const settings = Object.entries(rest).map((setting) => setting.join(" = "));
    return name && settings.length > 0 ? `${policies[i].name} has ${listed.format(settings)}` : [];
  });
  const described = describePolicies(policies.map((each) => each.with()));
  return changed.length > 0 ? `${described} (${changed.join("; ")})` : described;
}

export const citesOf = (list: PolicyList) =>
  comparedPolicies(list, {}).flatMap((each) => simulate.cites?.(each.with()) ?? []);

const MACHINE_PARAMETERS = ["machine", "processors", "load", "widest", "changes"];

/** A note for the machine's description, if any policy overrides the experiment's machine. */
export function machineOverrideNote(parameters: Parameters): string[] {
  const names = new Set(
    entriesIn(parameters)
      .flatMap(Object.keys)
      .filter((name) => MACHINE_PARAMETERS.includes(name)),
  );
  return names.size > 0
    ? [`A policy that sets its own ${listed.format(names)} is replayed with that instead.`]
    : [];
}

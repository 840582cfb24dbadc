import { listed } from "../../result/format";

const OWN_SETTING = /(?<=,\s*)(machine|processors|load|widest)(?=\s*=(?!=))/g;

/** To follow the description of an experiment's machine, where that is not every policy's. */
export function ownMachines({ policies = "" }: { policies?: string }): string[] {
  const names = new Set(policies.match(OWN_SETTING));
  return names.size > 0
    ? [`A policy that sets its own ${listed.format(names)} is replayed with that instead.`]
    : [];
}

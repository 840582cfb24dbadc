import { inSentence } from "../trace/format";
import type { Declaration, Parameters } from "./analysis";
import { parametersOf } from "./parameters";
import type { Need, OpenData } from "./study-card";

const REAL_LOG: Need = {
  input: "a real log",
  standIn: "synthetic jobs",
  how: "open a real log",
  isMet: ({ isSynthetic }) => !isSynthetic,
};

/** The parameters that alter the data, or add to them, unless they are 0. */
const alterations = (study: Declaration) =>
  parametersOf(study).filter(({ inDemonstration }) => inDemonstration !== undefined);

const unmetOwnNeeds = ({ study }: Declaration, open: OpenData) =>
  (study?.needs ?? []).filter((need) => !need.isMet(open));

/** What keeps a study from stating a finding. Alterations count only once its own needs are met. */
export function unmetNeeds(study: Declaration, open: OpenData): Need[] {
  const own = unmetOwnNeeds(study, open);
  const unaltered = alterations(study).map(
    ({ name, label }): Need => ({
      input: `no assumed ${inSentence(label)}`,
      standIn: `an assumed ${inSentence(label)}`,
      how: `set \`${name}\` to 0`,
      isMet: ({ parameters }) => !(Number(parameters[name]) > 0),
    }),
  );
  const others = own.length > 0 ? [REAL_LOG] : [REAL_LOG, ...unaltered];
  return [...own, ...others.filter((need) => !need.isMet(open))];
}

/** The parameters, with a value for each alteration that is unset. */
export function withAlterations(study: Declaration, open: OpenData): Parameters {
  const isMadeUp = unmetOwnNeeds(study, open).length > 0;
  const values = alterations(study).map(({ name, inDemonstration }) => [
    name,
    open.parameters[name] ?? (isMadeUp ? inDemonstration : 0),
  ]);
  return { ...(open.parameters as Parameters), ...Object.fromEntries(values) };
}

import { parametersOf } from "../contracts/parameters";

const CAPS = { repeats: 2, epochs: 2 };

/** Parameters under which an analysis does all that it usually does, but fewer times over. */
export function briefly(analysis, caps = {}) {
  const capped = parametersOf(analysis).flatMap(({ name, default: usual }) => {
    const cap = { ...CAPS, ...caps }[name];
    return usual > cap ? [[name, cap]] : [];
  });
  return Object.fromEntries(capped);
}

/** Caps for a test that needs any result at all. */
export const TINY = { jobs: 20, scenarios: 4, testDays: 4, phases: 3, threads: 3 };

/** The analyses that have no figure. */
export const TABLES_ONLY = ["columns", "cluster"];

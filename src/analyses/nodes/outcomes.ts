import {
  FAILURE,
  NO_FAILURE,
  NODE_FAILURE,
  NOT_JUDGED,
} from "../../engines/resources/suspect-nodes";
import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { NODE_FAIL, OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Jobs } from "../../trace/jobs";

/** How a job that had nodes ended. Only those with a colour are marked on the map. */
export const ENDINGS = [
  { name: "Other", blame: NO_FAILURE },
  { name: "Timed out", blame: NO_FAILURE, colour: 3 },
  { name: "Out of memory", blame: NO_FAILURE, colour: 0 },
  { name: "Failed", blame: FAILURE, colour: 5 },
  { name: "Node failure", blame: NODE_FAILURE, colour: "ink" },
] as const;

const [OTHER, TIMED_OUT, NO_MEMORY, FAILED, NODE_FAILED] = ENDINGS.keys();
const BY_STATUS: Record<string, number> = {
  timeout: TIMED_OUT,
  failed: FAILED,
  running: -1,
  pending: -1,
};

/** Each job's place in `ENDINGS`, or −1 if it has no hosts or is not known to have ended. */
export const endingsOf = cached((jobs: Jobs) => {
  const [status, state, hosts] = ["status", "state", "hosts"].map((field) => jobs.texts(field));
  const endings = recoded(
    status.codes,
    [-1, ...status.texts.map((text) => BY_STATUS[text] ?? OTHER)],
    ENDINGS.length,
  );
  const ofState = state.texts.map((text) =>
    text === OUT_OF_MEMORY ? NO_MEMORY : text === NODE_FAIL ? NODE_FAILED : undefined,
  );
  for (let job = 0; job < endings.length; job++) {
    if (hosts.codes[job] < 0) endings[job] = -1;
    else if (state.codes[job] >= 0) endings[job] = ofState[state.codes[job]] ?? endings[job];
  }
  return endings;
});

export const blameOf = cached((jobs: Jobs) =>
  recoded(endingsOf(jobs), [NOT_JUDGED, ...ENDINGS.map(({ blame }) => blame)], ENDINGS.length),
);

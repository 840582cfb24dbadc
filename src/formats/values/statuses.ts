import { STATUSES, type Status } from "../../trace/fields";
import { plainName } from "../table/names";
import type { CellReader } from "../table/raw-column";
import { meansUnknown } from "./numbers";

const WORDS: Record<Status, string> = {
  completed:
    "completed complete completing cd done finished success succeeded successful ok pass passed terminated completedsuccessfully",
  failed:
    "failed fail failure f error exit exited nodefail nf bootfail bf outofmemory oom lost completedfailed",
  cancelled:
    "cancelled canceled ca killed aborted deleted removed revoked rejected completedkilled",
  timeout: "timeout timedout to deadline dl completedwalltimereached",
  preempted: "preempted pr requeued requeue rq evicted interrupted resizing",
  running: "running run r suspended active",
  pending: "pending pend pd queued waiting ready idle held",
};
const CODE_OF_WORD = new Map(
  STATUSES.flatMap((status, code) =>
    WORDS[status as Status].split(" ").map((word) => [word, code]),
  ),
);

export const statusCode = (status: Status) => STATUSES.indexOf(status);

/** Gives indices into `STATUSES`. A number is unreadable, since every tool has codes of its own. */
export const statusReader: CellReader = {
  number: () => undefined,
  date: () => undefined,
  text(text) {
    if (meansUnknown(text)) return NaN;
    const word = plainName(text.replace(/ by\b.*/i, ""));
    if (!text.endsWith("+") || word.length < 3) return CODE_OF_WORD.get(word);
    // sacct cuts what does not fit, as in OUT_OF_ME+.
    return [...CODE_OF_WORD].find(
      ([whole]) => whole.startsWith(word) || word.startsWith(`${whole}b`),
    )?.[1];
  },
};

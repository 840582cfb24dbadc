import { NODE_FAIL, OUT_OF_MEMORY } from "../../trace/efficiency";
import { STATUSES, type Status } from "../../trace/fields";
import { counted } from "../../trace/format";
import { free } from "../number-store";
import { plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { meansUnknown } from "./numbers";

const WORDS: Record<Status, string> = {
  completed:
    "completed complete completing cd done finished success succeeded successful ok pass passed terminated completedsuccessfully",
  failed:
    "failed fail failure f error exit exited nodefail nf bootfail bf outofmemory oom lost launchfailed completedfailed",
  cancelled:
    "cancelled canceled ca killed aborted deleted removed revoked rejected completedkilled",
  timeout: "timeout timedout to deadline dl completedwalltimereached",
  preempted:
    "preempted pr requeued requeue requeuehold requeuefed specialexit rq evicted interrupted resizing",
  running: "running run r suspended stopped configuring signaling stageout active",
  pending: "pending pend pd queued waiting ready idle held resvdelhold",
};
const CODE_OF_WORD = new Map(
  STATUSES.flatMap((status, code) =>
    WORDS[status as Status].split(" ").map((word) => [word, code]),
  ),
);

export const statusCode = (status: Status) => STATUSES.indexOf(status);

/** A column with more words than this holds something other than statuses. */
const MAX_WORDS = 40;

/** Slurm adds who cancelled a job, as in `CANCELLED by 1007`. */
const wordIn = (text: string) => text.replace(/ by\b.*/i, "");

/** In the order of their codes in slurm.h. */
export const SLURM_STATES = [
  ...["PENDING", "RUNNING", "SUSPENDED", "COMPLETED", "CANCELLED", "FAILED", "TIMEOUT", NODE_FAIL],
  ...["PREEMPTED", "BOOT_FAIL", "DEADLINE", OUT_OF_MEMORY],
];

/** A scheduler's word with no trailer, and whole where it was cut. */
export function stateIn(text: string): string {
  const word = wordIn(text).replace(/( b?)?\+$/, "");
  if (/^(outofmemory|oom|oomkilled)$/.test(plainName(word))) return OUT_OF_MEMORY;
  if (/^(nodefail|nodefailure|nf)$/.test(plainName(word))) return NODE_FAIL;
  const isCut = text.endsWith("+") && word.length >= 3;
  return (isCut && SLURM_STATES.find((state) => state.startsWith(word))) || word;
}

/** An index into `STATUSES`, NaN for a word that means unknown, or undefined. */
export function knownStatus(text: string): number | undefined {
  if (meansUnknown(text)) return NaN;
  const word = plainName(wordIn(text));
  if (!text.endsWith("+") || word.length < 3) return CODE_OF_WORD.get(word);
  // sacct cuts what does not fit, as in OUT_OF_ME+.
  return [...CODE_OF_WORD].find(
    ([whole]) => whole.startsWith(word) || word.startsWith(`${whole}b`),
  )?.[1];
}

/**
 * Indices into `STATUSES`. It asks about unknown words, since ignoring them would bias every share.
 * A column of numbers alone holds some tool's codes, which stay unknown until the user maps them.
 */
export function readStatuses(
  table: RawTable,
  column: RawColumn,
  {
    statusWords = {},
    statusOfCode,
  }: { statusWords?: Record<string, Status>; statusOfCode?(code: number): Status | undefined } = {},
): Float64Array {
  const given = Object.entries(table.settings.statuses ?? {});
  const answers = new Map(
    given.map(([word, meaning]) => [word.normalize().toLowerCase(), meaning]),
  );
  const defaultCode = (word: string) => {
    const lower = word.toLowerCase();
    if (Object.hasOwn(statusWords, lower)) return statusCode(statusWords[lower]);
    const coded = statusOfCode && /^\d+$/.test(word) && statusOfCode(Number(word));
    return coded ? statusCode(coded) : knownStatus(word);
  };
  const codeOf = (word: string) => {
    const answer = answers.get(wordIn(word).toLowerCase());
    return answer ? (answer === "unknown" ? NaN : statusCode(answer)) : defaultCode(word);
  };

  const words = wordsIn(column);
  if (words.length <= MAX_WORDS) {
    table.reading.statuses = words.map((each) => ({
      ...each,
      defaultMeaning: meansUnknown(each.word) ? "unknown" : STATUSES[defaultCode(each.word) ?? -1],
    }));
    const unrecognised = words.filter(({ word }) => codeOf(word) === undefined);
    const areAllCodes = unrecognised.length === words.length && column.texts.length === 0;
    if (unrecognised.length > 0 && !areAllCodes && !table.reopening) {
      const list = unrecognised.map(({ word, rows }) => `${word} (${counted(rows, "row")})`);
      throw table.ask(
        "statuses",
        `has words in its column ${column.name} whose meaning is not known: ${list.join(", ")}.`,
        "status",
      );
    }
  }
  const ofNumber = new Map(words.map(({ word }) => [Number(word), codeOf(word)]));
  return table.read(column, "a status", {
    number: (value) => ofNumber.get(value),
    date: () => undefined,
    text: codeOf,
  });
}

/** Its distinct words and numbers, the commonest first. */
function wordsIn(column: RawColumn): { word: string; rows: number }[] {
  const places = new Map<string | number, number>();
  const placeOf = (word: string | number) =>
    places.get(word) ?? places.set(word, places.size).size - 1;
  const { values } = column.read({
    number: placeOf,
    date: () => NaN,
    text: (text) => placeOf(wordIn(text)),
  });
  const words = Array.from(places.keys(), (word) => ({ word: `${word}`, rows: 0 }));
  for (let row = 0; row < values.length; row++) if (values[row] >= 0) words[values[row]].rows++;
  free(values);
  column.noted.forEach((rows, code) => {
    words[placeOf(wordIn(column.texts[code]))].rows += rows;
  });
  return words.sort((a, b) => b.rows - a.rows);
}

import { compactHosts, expandHosts } from "../../trace/hosts";
import { meansUnknown } from "./numbers";

/** As Slurm writes one, such as `c[01-04,07],gpu1`. */
const COMPACT = /^[\w.,-]*(?:\[[\d,-]+\][\w.,-]*)*$/;
/** As Python, JSON and SQL print one, such as `['c1', 'c2']`. */
const ENCLOSED = /^[[{]([^[\]]*(?:\[[^[\]]*\][^[\]]*)*)[\]}]$/;
const NO_HOSTS = /^(none ass.*|\(null\)|\\N|-1)$/i;
/** sacct ends a value with a plus where it has cut it. */
const CUT = /(\+|\.\.\.)$|\[[^\]]*$/;
/** What says how much of a host a job has, as in `n1/0-3,6`, `n1:ppn=8`, `16*n1` and `slot1@n1`. */
const SLOTS = /\/[\d*,-]+|:\w+=\w+|:\d+\b(?![*.-])|\b\d+\*|\*\d+|\bslot\w*@/g;

/** The items of a list in brackets, or undefined for any other text. */
export const itemsIn = (text: string) =>
  ENCLOSED.exec(text)?.[1]
    .split(/[\s,'"]+/)
    .filter(Boolean);

/** Each name once, in a compact list. */
export const listOfHosts = (names: string[]) => compactHosts([...new Set(names)].filter(Boolean));

/**
 * Any tool's list of nodes as the field `hosts` keeps it, or "" if it names none or is cut short.
 * With `asWritten`, a list that is understood as it stands is not made shorter.
 */
export function readHosts(text: string, asWritten = false): string {
  if (meansUnknown(text) || NO_HOSTS.test(text) || CUT.test(text)) return "";
  if (/^\[\d+\]$/.test(text)) return text.slice(1, -1);
  if (COMPACT.test(text) && (text.includes("[") || !text.includes(","))) return text;
  if (asWritten && COMPACT.test(text.replaceAll(" ", ""))) return text;
  const list = (ENCLOSED.exec(text)?.[1] ?? text).replace(SLOTS, "").replace(/['"+:;|()]/g, " ");
  return listOfHosts(expandHosts(list));
}

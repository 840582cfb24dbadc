// What a job's SubmitLine tells. Options in the script's `#SBATCH` lines are not there.

/** By long name, with the letter of each that has one. */
const OPTIONS = {
  partition: "p",
  dependency: "d",
  array: "a",
  ntasks: "n",
  nodes: "N",
  "cpus-per-task": "c",
  "ntasks-per-node": "",
  nodelist: "w",
  exclude: "x",
  begin: "b",
};

export type SubmitOptions = Partial<Record<keyof typeof OPTIONS | "hold", string>>;

const WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;
const OPTION = /^(?:--([a-z-]+)(?:=(.*))?|-([A-Za-z])(.+)?)$/s;
/** Those that take no value, so that the next word may be the script. */
const FLAG =
  /^(parsable|exclusive|hold|wait|pty|(no-)?requeue|quiet|verbose|contiguous|overlap|overcommit|oversubscribe|spread-job|test-only|unbuffered|label|x11|nice|no-kill|get-user-env|[HWQvOsulk])$/;

/** The options before the script's name. Those after it are the script's own. */
export function submitOptions(line: string): SubmitOptions {
  const words = (line.match(WORD) ?? []).map((word) => word.replace(/["']/g, ""));
  const options: SubmitOptions = {};
  for (let i = 1; i < words.length; i++) {
    const [, long, joined, letter, attached] = OPTION.exec(words[i]) ?? [];
    const written = long ?? letter;
    if (!written || written === "wrap") break;
    const value = joined ?? attached ?? (FLAG.test(written) ? "yes" : words[++i]);
    const [name] = Object.entries(OPTIONS).find((names) => names.includes(written)) ?? [];
    if (name) options[name as keyof SubmitOptions] = value;
    else if (written === "hold" || written === "H") options.hold = value;
  }
  return options;
}

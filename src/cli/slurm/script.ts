import { groups } from "d3-array";
import type { Folder } from "./folder";

/** One word of bash, on one line: sbatch reads a script by lines, and refuses a CR before an LF. */
export function quoted(text: string): string {
  if (/^[\w@%+:,./-]+$/.test(text)) return text;
  const escaped = (letter: string) => `\\x${letter.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `'${text.replaceAll("'", "'\\''")}'`.replace(
    /[^ -~\P{ASCII}]/gu,
    (control) => `'$'${escaped(control)}''`,
  );
}

/** Rising numbers as `--array` takes them: 0,3-5. */
export function asRanges(numbers: number[]): string {
  return groups(numbers, (number, place) => number - place)
    .map(([, row]) => (row.length > 1 ? `${row[0]}-${row.at(-1)}` : row[0]))
    .join();
}

/**
 * No path is in an #SBATCH line, which cannot hold a newline. Slurm reads `%` and `\` in the path of
 * a log as a pattern, even those of the working directory, so the script opens its log itself.
 * `program` is the words that start Queuelore.
 */
export function jobScript(
  folder: Folder,
  { analysis, shares }: { analysis: string; shares: number },
  program: string[],
  allowsCode = false,
): string {
  return `#!/usr/bin/env bash
#SBATCH --job-name=queuelore-${analysis}
#SBATCH --array=0-${shares - 1}
#SBATCH --ntasks=1
#SBATCH --output=/dev/null
# Add your site's options here, such as a partition, a time limit and memory. Reruns then have them too.

folder=${quoted(folder.path)}
share=\${SLURM_ARRAY_TASK_ID:?Submit this script with sbatch}
failure="$folder/${folder.failureName("$share")}"

fail() {
  echo "$1" >"$failure"
  exit 1
}
trap 'fail "it was cancelled, or ran out of time"' TERM

rm -f "$failure"
exec >"$folder/${folder.logName("$share")}" 2>&1
${program.map(quoted).join(" ")} slurm share "$folder" "$share"${allowsCode ? " --allow-code" : ""} || fail "exit status $?"
`;
}

export function submitCommand(folder: Folder, shares?: number[]): string {
  const array = shares ? ` --array=${asRanges(shares)}` : "";
  return `sbatch${array} ${quoted(folder.script)}`;
}

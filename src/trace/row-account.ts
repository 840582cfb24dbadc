import { counted, formatNumber } from "./format";
import type { RowAccount, RowTally } from "./trace";

const total = (tallies: RowTally[]) => tallies.reduce((sum, { count }) => sum + count, 0);

/** As in "28,476 rows read, 0 left out". */
export function describeAccount({ read, folded, leftOut }: RowAccount): string {
  const folds = folded.length > 0 ? `${formatNumber(total(folded))} folded, ` : "";
  return `${counted(read, "row")} read, ${folds}${formatNumber(total(leftOut))} left out`;
}

/** As in "lines 7, 9 and 30 more". */
export function describeLines({ count, lines, file }: RowTally, { numbered }: RowAccount): string {
  const more = count > lines.length ? ` and ${formatNumber(count - lines.length)} more` : "";
  return `${numbered}${lines.length === 1 ? "" : "s"} ${lines.join(", ")}${file ? ` of ${file}` : ""}${more}`;
}

import { formatValue } from "../../../result/format";

const UNDATED = { origin: null, zone: "UTC" };
/** A change of less than this share is called none. */
const NEGLIGIBLE = 0.0005;

export const shareText = (share: number) => formatValue(share, "share", UNDATED);

/** As in "cuts the mean wait by 12%", "raises the mean wait by 3%" or "does not change the mean wait". */
export function changeText(what: string, value: number, baseline: number): string {
  const change = value / baseline - 1;
  if (!(Math.abs(change) >= NEGLIGIBLE)) return `does not change ${what}`;
  return `${change < 0 ? "cuts" : "raises"} ${what} by ${shareText(Math.abs(change))}`;
}

/** To a study's question, by how the method fares. */
export const REPLIES = { beats: "Yes", loses: "No", level: "Not clearly", ties: "No" };

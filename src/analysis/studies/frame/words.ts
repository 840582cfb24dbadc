import { formatValue } from "../../../result/format";
import type { Source } from "./study";

const UNDATED = { origin: null, zone: "UTC" };

/** Shares and differences this small are left by rounding. */
export const withoutDust = (share: number) => (Math.abs(share) > 1e-9 ? share : 0);

export const shareText = (share: number) => formatValue(share, "share", UNDATED);

/** To a study's question, by how the method fares. */
export const REPLIES = { beats: "Yes", loses: "No", level: "Not clearly", ties: "No" };

/** Whether a sentence must own that one of these inputs is made up. */
export const isMadeUp = (sources: Source[], ...inputs: string[]) =>
  sources.some(({ input, standing }) => standing === "synthetic" && inputs.includes(input));

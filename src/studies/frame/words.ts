import { formatValue } from "../../trace/format";

const UNDATED = { origin: null, zone: "UTC" };

/** Shares and differences this small are left by rounding. */
export const withoutRoundingError = (share: number) => (Math.abs(share) > 1e-9 ? share : 0);

export const shareText = (share: number) => formatValue(share, "share", UNDATED);

/** To a study's question, by how the method fares. */
export const REPLIES = { beats: "Yes", loses: "No", level: "Not clearly", ties: "No" };

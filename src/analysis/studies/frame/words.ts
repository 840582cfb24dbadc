import { formatValue } from "../../../result/format";

const UNDATED = { origin: null, zone: "UTC" };

export const shareText = (share: number) => formatValue(share, "share", UNDATED);

/** To a study's question, by how the method fares. */
export const REPLIES = { beats: "Yes", loses: "No", level: "Not clearly", ties: "No" };

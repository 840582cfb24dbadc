import { formatValue } from "../../trace/format";

const UNDATED = { origin: null, zone: "UTC" };

/** Treats a share within rounding error of zero as zero. */
export const withoutRoundingError = (share: number) => (Math.abs(share) > 1e-9 ? share : 0);

export const shareText = (share: number) => formatValue(share, "share", UNDATED);

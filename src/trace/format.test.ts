import { range } from "d3-array";
import { expect, test } from "vitest";
import { formatValue } from "./format";

test("a share is written as Intl rounds it, also at ties and beside them", () => {
  const intl = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
  const shares = range(4, 4400).flatMap((i) => [i / 4000, i / 4000 + 1e-12, i / 3997]);
  expect(shares.map((share) => formatValue(share, "share"))).toEqual(
    shares.map((share) => `${intl.format(100 * share)}%`),
  );
  expect([0, 0.00004, -0.25, NaN].map((share) => formatValue(share, "share"))).toEqual([
    "0%",
    "0.004%",
    "-25%",
    "–",
  ]);
});

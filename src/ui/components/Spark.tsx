/** A sparkline histogram. */
export function Spark({ counts }: { counts: number[] }) {
  const highest = Math.max(1, ...counts);
  const bars = counts.map((count, i) =>
    count > 0 ? `M${i} 1h0.85V${0.95 - (0.95 * count) / highest}H${i}Z` : "",
  );
  return (
    <svg
      className="spark"
      viewBox={`0 0 ${counts.length} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={bars.join("")} />
    </svg>
  );
}

/** How many numbers some inclusive ranges hold, such as `0-3` and `7`. */
export function countInRanges(ranges: string[]): number {
  return ranges.reduce((sum, range) => {
    const [from, to = from] = range.split("-").map(Number);
    return sum + to - from + 1;
  }, 0);
}

import { range } from "d3-array";
import { expect, test } from "vitest";
import { seededRandom } from "./random";
import { spansOf } from "./spans";

test("a window holds the spans that a plain search finds, unknown and touching ones aside", () => {
  const random = seededRandom(1);
  const draw = (most) => Math.floor(random() * most);
  const starts = Float64Array.from(range(1000), (i) => (i % 97 ? i + draw(50) : NaN));
  const ends = starts.map((start, i) => start + 1 + draw(i % 200 === 1 ? 600 : 10));
  const spans = spansOf(starts, ends);
  for (const from of range(-20, 1100, 7)) {
    const to = from + 1 + draw(200);
    expect([...spans.within({ from, to })]).toEqual(
      range(1000).filter((i) => ends[i] > from && starts[i] < to),
    );
  }
});

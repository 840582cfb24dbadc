import { sum } from "d3-array";
import { expect, test } from "vitest";
import { CELL_PADDING, fitColumns, TEXT_WIDTH } from "./document";

test("in a crowded table, only the longest text is cut short", () => {
  const row = ["frank_x", "a very long name ".repeat(9), ...Array(11).fill("1,234,567")];
  const widthOf = ({ length }) => length / 2;
  const { size, widths } = fitColumns(
    row.map(() => "Head"),
    [row],
    row.map((_, i) => i < 2),
    widthOf,
  );
  const fits = row.map((cell, i) => size * widthOf(cell) + 2 * CELL_PADDING <= widths[i] + 1e-9);
  expect(fits).toEqual(row.map((_, i) => i !== 1));
  expect(sum(widths)).toBeCloseTo(TEXT_WIDTH);
});

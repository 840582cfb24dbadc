import { sum } from "d3-array";
import { expect, test } from "vitest";
import { scatterLayers } from "./scatter";

const axis = { label: "", unit: "number", scale: "linear", from: 0, to: 1 };

function dotsCounted(count, viewport) {
  const values = new Float64Array(count).fill(0.5);
  const dots = { id: "dots", x: axis, y: axis, xs: values, ys: values };
  const [layer] = scatterLayers(undefined, dots, [{ name: "Jobs", colour: "ink" }], viewport);
  return sum(layer.values);
}

test("only a large scatter on screen waits for its size", () => {
  const sizes = { dots: { width: 300, height: 200 } };
  expect(dotsCounted(600_000, { sizes: {}, isOnScreen: true })).toBe(0);
  expect(dotsCounted(600_000, { sizes, isOnScreen: true })).toBe(600_000);
  expect(dotsCounted(600_000, { sizes: {} })).toBe(600_000);
  expect(dotsCounted(1000, { sizes: {}, isOnScreen: true })).toBe(1000);
});

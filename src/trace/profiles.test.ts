import { expect, test } from "vitest";
import { profileIn, profileText, resampled } from "./profiles";

test("a profile's bins hold the mean of the levels that they cover", () => {
  const text = profileText(resampled(Float64Array.of(1, 0.2), Float64Array.of(3, 97)));
  expect(text).toBe(`100 60${" 20".repeat(48)}`);
  expect(profileText(profileIn(text))).toBe(text);
});

test("it may be typed with percent signs, and holds nothing else", () => {
  expect(profileIn(" 10% 30% ")).toEqual(profileIn("10 30"));
  expect(["", "10 -5", "10 x", "10,20"].map(profileIn)).toEqual(new Array(4).fill(undefined));
});

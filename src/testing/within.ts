import { expect } from "vitest";

export function expectWithin(actual, wanted, share, name) {
  const message = `${name} is ${actual}, not ${wanted}`;
  expect(Math.abs(actual - wanted), message).toBeLessThanOrEqual(share * wanted);
}

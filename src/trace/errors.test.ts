import { expect, test, vi } from "vitest";
import { didYouMean, messageOf, UsageError } from "./errors";

test("our errors keep their text, and a programming fault's goes to the console", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  expect(messageOf(new UsageError("Name a file."))).toBe("Name a file.");
  expect(messageOf(new Error("Cancelled."))).toBe("Cancelled.");
  expect(logged).not.toHaveBeenCalled();
  // As it comes from a worker.
  const fault = Object.assign(new Error("Cannot read properties"), { name: "TypeError" });
  for (const error of [fault, new RangeError("Invalid array length"), undefined]) {
    expect(messageOf(error)).toMatch(/^Queuelore could not finish/);
    expect(logged).toHaveBeenLastCalledWith(error);
  }
  logged.mockRestore();
});

test.each([
  ["runtme", "runtime"],
  ["run_time", "runtime"],
  ["WAIT", "wait"],
  ["wiat", "wait"],
  ["proc", "processors"],
  ["kk", "k"],
  ["x", undefined],
  ["astrology", undefined],
  ["", undefined],
])("the name nearest to %j is %s", (typed, meant) => {
  expect(didYouMean(typed, ["k", "wait", "runtime", "processors"])).toBe(
    meant ? `Did you mean ${meant}? ` : "",
  );
});

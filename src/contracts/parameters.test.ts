import { expect, test } from "vitest";
import { z } from "../trace/zod";
import { parameter, parametersOf, resolveParameters, toText } from "./parameters";

const analysis = {
  parameters: z.object({ delay: parameter(z.number(), { label: "Delay", unit: "duration" }) }),
};

test.each([
  [0, "0 s"],
  [300, "5 min"],
  [259_200, "3 d"],
  [3601, "3601 s"],
])("a form writes %d seconds as %s, and reads that back", (seconds, text) => {
  expect(toText(seconds, parametersOf(analysis)[0])).toBe(text);
  expect(resolveParameters(analysis, { delay: text })).toEqual({ delay: seconds });
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMAT_CHOICES } from "./choices";

test("the manual has every format's id", () => {
  const manual = readFileSync("docs/formats.md", "utf8");
  expect(FORMAT_CHOICES.filter(({ id }) => !manual.includes(`\`${id}\``))).toEqual([]);
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EXPORT_COMMANDS } from "./export-commands";

test.each(Object.entries(EXPORT_COMMANDS))("the manual has the command for %s", (_, command) => {
  expect(readFileSync("docs/open.md", "utf8")).toContain(command);
});

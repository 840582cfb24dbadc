import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Folder } from "./folder";
import { asRanges, jobScript, quoted } from "./script";

test("bash reads any text back as one word, from one line", () => {
  const unit = fc.constantFrom(..."a1 '\"$()`\\\n\r\t\x7f%#!*?~-=;&|<>{},é😀");
  const words = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 500 });
  const line = words.map(quoted).join(" ");
  expect(line).not.toMatch(/[\r\n]/);
  const printed = execFileSync("bash", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});

test("no path reaches an #SBATCH line", () => {
  const directives = (path) =>
    jobScript(new Folder(path), { analysis: "sweep", shares: 3 }, [path]).match(/^#SBATCH.*/gm);
  expect(directives("/a %j\n#SBATCH --exclusive")).toEqual(directives("/plain"));
  expect(directives("/plain")).toContain("#SBATCH --array=0-2");
});

test("neighbouring shares are written as a range", () => {
  expect(asRanges([0, 2, 3, 4, 7, 9, 10])).toBe("0,2-4,7,9-10");
});

import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pageFiles, render, targetOf } from "../../../scripts/manual.js";
import { STUDIES } from "../../project/catalogue";

const PAGES = new Map(["README.md", ...pageFiles()].map((file) => [file, render(file)]));

function isDead(from, href) {
  const target = targetOf(from, href);
  if (!target) return false;
  const { file, anchor } = target;
  return anchor ? !PAGES.get(file)?.html.includes(` id="${anchor}"`) : !existsSync(file);
}

test("every link, anchor and picture in the docs leads somewhere", () => {
  const dead = [...PAGES].flatMap(([file, { links, pictures }]) =>
    [...links, ...pictures].filter((href) => isDead(file, href)).map((href) => `${file}: ${href}`),
  );
  expect(dead).toEqual([]);
});

test("every view's help leads to a page of the manual, and to a heading that it has", () => {
  // The views cannot be imported without a browser, so their declarations are read as text.
  const source = readFileSync("src/ui/shell/views.tsx", "utf8");
  const declared = [...source.matchAll(/\b(?:view|byResource)\([^()]*"([^"]+)",?\s*\)/g)].map(
    ([, page]) => page,
  );
  // All but two, which declare the studies and `byResource`.
  expect(declared).toHaveLength(source.match(/\b(view|byResource)\(/g).length - 2);
  const [, studyPage] = source.match(/`([^`]+)\$\{study\.id\}`/);
  const pages = [...declared, ...STUDIES.map(({ id }) => studyPage + id)];
  const hrefs = pages.map((page) => page.replace(/#|$/, ".md$&"));
  expect(hrefs.filter((href) => isDead("docs/README.md", href))).toEqual([]);
});

test("the table of contents lists every page", () => {
  const contents = "docs/README.md";
  const listed = PAGES.get(contents).links.map((href) => targetOf(contents, href)?.file);
  expect(pageFiles().filter((file) => !listed.includes(file))).toEqual([contents]);
});

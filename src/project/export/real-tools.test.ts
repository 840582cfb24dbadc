import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PRESETS } from "../../figures/style";
import { TABLE_FORMATS } from "../../render/table-files";
import { inFull } from "../../testing/effort";
import { AWKWARD_NAMES, gallery, studied } from "../../testing/gallery";
import { pinned, together, tool, works, written } from "../../testing/pins";
import { scriptRunner } from "../../testing/python";
import { run } from "../../testing/traces";
import { presentView } from "../presenting";

const workspace = await studied();
const hasPoppler = works("pdffonts", "-v");

const runScript = scriptRunner();
const users = (more) => pinned(workspace, "summary", "top", more);

describe.skipIf(!hasPoppler)("poppler", () => {
  test.each([
    ["IEEE column", 3.5 * 72, "sans"],
    ["IEEE page", 7.16 * 72, "serif"],
    ["ACM column", 3.337 * 72, "serif"],
    ["ACM page", 7.006 * 72, "sans"],
    ["LNCS", (122 / 25.4) * 72, "serif"],
  ])(
    "a PDF for %s has its width, embedded fonts and text that can be selected",
    async (preset, width, font) => {
      const edits = { title: AWKWARD_NAMES.join(" ") };
      const { folder } = await written(
        workspace,
        users({ edits, style: { ...PRESETS[preset], font } }),
        ["pdf"],
      );
      const fonts = tool(folder, "pdffonts", "figure.pdf").trim().split("\n").slice(2);
      expect(fonts).toEqual([
        expect.stringMatching(
          new RegExp(
            `${font === "sans" ? "Arimo" : "Tinos"}.* CID TrueType +Identity-H +yes yes yes`,
          ),
        ),
      ]);
      expect(
        Number(/Page size: +([\d.]+)/.exec(tool(folder, "pdfinfo", "figure.pdf"))[1]),
      ).toBeCloseTo(width, 2);
      expect(tool(folder, "pdftotext", "-layout", "figure.pdf", "-")).toContain(edits.title);
    },
  );

  test("a dense layer is a 300 dpi picture, and everything else is not", async () => {
    const images = async (figure) => {
      const { folder } = await written(workspace, pinned(workspace, "summary", figure), ["pdf"]);
      return tool(folder, "pdfimages", "-list", "figure.pdf")
        .split("\n")
        .filter((line) => /^ +\d+ +\d+ image /.test(line));
    };
    expect(await images("runtime-by-submission")).toEqual([expect.stringMatching(/ 30\d +30\d /)]);
    expect(await images("week")).toEqual([]);
  });
});

test.skipIf(!hasPoppler || !works("pdflatex", "--version"))(
  "pdflatex compiles the snippet, its references and a table",
  async () => {
    const edits = { title: `${AWKWARD_NAMES.join(" ")} [x] -- ≥ Čapek 作` };
    const panels = ["bursts elbow", "forecast accuracy-over-time", "simulate queue"].map((name) =>
      pinned(workspace, ...name.split(" ")),
    );
    const pin = together(
      [...panels, pinned(workspace, "groups", "user-=1+1", { edits, uses: ["shift"] })],
      { width: 340, height: 300, columns: 2 },
    );
    const { folder, warnings } = await written(workspace, pin, ["pdf", "text"]);
    expect(warnings).toEqual([
      expect.stringContaining("lacks 作"),
      expect.stringContaining("[U+4F5C]"),
    ]);

    const table = (await run(workspace, "groups")).result.tables[0];
    const rows = [{ class: "[1]" }, { class: "*" }, ...table.rows.slice(0, 8)];
    writeFileSync(
      join(folder, "table.tex"),
      TABLE_FORMATS.tex.write({ ...table, rows }, () => {}),
    );
    const metrics = (await presentView(workspace, "simulate", {}, [], { sizes: {} })).tables[0];
    writeFileSync(
      join(folder, "metrics.tex"),
      TABLE_FORMATS.tex.write(metrics, () => {}),
    );
    const body =
      "\\input{figure}\\input{table}\\input{metrics}\\bibliographystyle{plain}\\bibliography{figure}";
    writeFileSync(
      join(folder, "paper.tex"),
      `\\documentclass{article}\\usepackage{graphicx,booktabs}\\begin{document}${body}\\end{document}`,
    );
    const compile = () =>
      tool(folder, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex");
    compile();
    expect(tool(folder, "bibtex", "paper")).not.toMatch(/warning|error/i);
    compile();
    const log = compile();
    expect(log).not.toMatch(/undefined|Missing character/i);
    // The widest table fits the text of a plain article.
    expect(log).not.toMatch(/metrics\.tex\s*Overfull/);
    expect(tool(folder, "pdffonts", "paper.pdf")).not.toContain("Type 3");
    const text = tool(folder, "pdftotext", "-layout", "paper.pdf", "-").normalize("NFC");
    for (const words of ["b & 50%", "<b>x</b>", "=1+1", "Zoë", "Killick", "Lifka"])
      expect(text).toContain(words);
  },
);

describe.skipIf(!runScript || !hasPoppler)("matplotlib", () => {
  const pins = gallery(workspace, { greyscale: true }).filter((_, i) => i % inFull(1, 4) === 0);

  test.each(pins)("the script redraws $name", async (pin) => {
    const edits = { title: AWKWARD_NAMES[4], series: [["Selected", "_=1+1"]] };
    const { folder } = await written(workspace, { ...pin, panels: [{ ...pin.panels[0], edits }] }, [
      "data",
      "script",
    ]);
    const marks =
      "sum(len(c.get_offsets()) + sum(len(p) // 2 if 'Poly' in type(c).__name__ else 1 for p in c.get_paths()) for c in axes.collections) + len(axes.patches) + sum(len(l.get_xdata()) for l in axes.lines)";
    const drawn = await runScript(folder, marks, { paints: true });
    const rows = readFileSync(join(folder, "figure.csv"), "utf8").trim().split("\n").length - 1;
    expect(drawn).toBeGreaterThanOrEqual(rows);
    expect(rows).toBeGreaterThan(0);
    expect(tool(folder, "pdftotext", "figure-redrawn.pdf", "-")).toContain(edits.title);
  });
});

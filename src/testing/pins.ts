import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { save } from "../cli/output";
import { DEFAULT_STYLE } from "../figures/style";
import { computeHere } from "../project/execution";
import { FigureBuilder } from "../project/export/figure-builder";
import { filesOf } from "../project/export/files";
import { figureRecipe } from "../project/recipes";

/** A pin of one figure as the workspace has it now. */
export function pinned(workspace, analysis, figure, { edits = {}, style = {}, ...more } = {}) {
  const recipe = figureRecipe(workspace, {
    source: "sample",
    analysis,
    parameters: {},
    figure,
    selection: [],
    ...more,
  });
  return { name: figure, panels: [{ recipe, edits }], style: { ...DEFAULT_STYLE, ...style } };
}

export const together = (pins, style) => ({
  name: "panels",
  panels: pins.flatMap((pin) => pin.panels),
  style: { ...DEFAULT_STYLE, ...style },
});

const builders = new WeakMap();

function builderOf(workspace) {
  if (!builders.has(workspace)) builders.set(workspace, new FigureBuilder(() => workspace));
  return builders.get(workspace);
}

export const layoutOf = (workspace, pin) => builderOf(workspace).layOut(pin, computeHere);

/** Writes a pin's files, named `figure.*`, into a new folder. */
export async function written(workspace, pin, kinds) {
  const folder = mkdtempSync(join(tmpdir(), "queuelore-"));
  const warnings = [];
  const order = {
    layout: await layoutOf(workspace, pin),
    stem: "figure",
    kinds,
    warn: (message) => warnings.push(message),
  };
  for await (const file of filesOf(builderOf(workspace), computeHere, order))
    await save(folder, file);
  return { folder, warnings };
}

export const works = (program, ...args) => spawnSync(program, args).status === 0;

/** Debian's matplotlib is for its own Python, which need not be the first on the path. */
export const pythonWithMatplotlib = () =>
  ["python3", "/usr/bin/python3"].find((program) => works(program, "-c", "import matplotlib"));

/** A tool's output. It throws, with that output, if the tool fails. */
export function tool(folder, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed:\n${stdout.slice(-1500)}${stderr}`);
  return stdout + stderr;
}

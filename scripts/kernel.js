import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const SOURCE = new URL("../src/formats/kernel/kernel.as.ts", import.meta.url);
const COMPILED = new URL("../src/formats/kernel/compiled.js", import.meta.url);
const OPTIONS = { optimizeLevel: 3, runtime: "stub", enable: "simd", use: "abort=" };

/**
 * Compiles the readers' AssemblyScript whenever Vite starts, if it has changed. The result is a
 * module on disk, which git ignores, because the browser tests import the source without Vite.
 */
export const kernel = {
  name: "kernel",
  async config() {
    const source = readFileSync(SOURCE, "utf8");
    const digest = createHash("sha256").update(JSON.stringify([source, OPTIONS]));
    const heading = `// Made by scripts/kernel.js: ${digest.digest("hex")}\n`;
    if (existsSync(COMPILED) && readFileSync(COMPILED, "utf8").startsWith(heading)) return;
    const { default: asc } = await import("assemblyscript/asc");
    const { error, stderr, binary } = await asc.compileString(source, OPTIONS);
    if (error) throw new Error(`${stderr}`);
    writeFileSync(COMPILED, `${heading}export default [${binary}];\n`);
  },
};

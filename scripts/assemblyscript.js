import { readFileSync } from "node:fs";

const OPTIONS = {
  optimizeLevel: 3,
  shrinkLevel: 0,
  runtime: "stub",
  enable: "simd",
  noAssert: true,
  use: "abort=",
};

/** The same module goes into several builds. */
const compiled = new Map();

async function compile(source) {
  const { default: asc } = await import("assemblyscript/asc");
  const { error, stderr, binary } = await asc.compileString(source, OPTIONS);
  if (error) throw new Error(`${stderr}`);
  return `export default [${binary}];`;
}

/** `./x.as?wasm` is the bytes of `x.as.ts`, compiled to WebAssembly. */
export const assemblyScript = {
  name: "assemblyscript",
  enforce: "pre",
  load: {
    filter: { id: /\.as\.ts\?wasm$/ },
    handler(id) {
      const path = id.replace("?wasm", "");
      this.addWatchFile(path);
      const source = readFileSync(path, "utf8");
      if (!compiled.has(source)) compiled.set(source, compile(source));
      return compiled.get(source);
    },
  },
};

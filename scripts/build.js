// Builds dist/: the dashboard, the command with the library for Node, the library for bundlers, and its types.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build as bundle } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { build } from "vite";

const logLevel = "warn";

/** One file, with the types of other packages inside, since the package depends on none. */
async function buildTypes() {
  const folder = mkdtempSync("node_modules/.types-");
  try {
    const tsc = fileURLToPath(new URL("bin/tsc", import.meta.resolve("typescript/package.json")));
    execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json", "--outDir", folder], {
      stdio: "inherit",
    });
    await bundle({
      input: join(folder, "index.d.ts"),
      plugins: [dts({ dtsInput: true, tsconfig: false })],
      checks: { pluginTimings: false },
      // zod's types need the comments that silence the compiler, and bundling drops those.
      output: { dir: "dist/types", postBanner: "// @ts-nocheck" },
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await build({ logLevel });
await build({
  logLevel,
  build: {
    ssr: true,
    outDir: "dist/cli",
    rolldownOptions: { input: ["src/cli/queuelore.ts", "src/index.ts"] },
  },
});
await build({ logLevel, mode: "library" });
await buildTypes();

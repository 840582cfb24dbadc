import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { type BuildEnvironmentOptions, defineConfig, type Plugin } from "vite";
import { kernel } from "./scripts/kernel.js";
import { licences } from "./scripts/licences.js";
import { manual } from "./scripts/manual.js";
import { sandboxScript } from "./scripts/sandbox.js";
import { serviceWorker } from "./scripts/service-worker.js";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In the page itself, so that it holds on any static host. The dev server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: POLICY },
      injectTo: "head-prepend",
    },
  ],
};

/** Its own entry is a bundle with TensorFlow, Plotly and SheetJS inside. See scripts/stand-in. */
const DANFO_CORE = fileURLToPath(
  new URL("node_modules/danfojs/dist/danfojs-base/index.js", import.meta.url),
);

/** The Excel libraries use it. Its portable build starts a Web Worker for any large workbook, and Node has none. */
const FFLATE_FOR_NODE = fileURLToPath(
  new URL("node_modules/fflate/esm/index.mjs", import.meta.url),
);

/** HiGHS looks for this file beside its code. Vite sees to that only in the page's build. */
const solverBinary: Plugin = {
  name: "solver-binary",
  apply: (_, { isSsrBuild }) => isSsrBuild === true,
  generateBundle() {
    const source = readFileSync(new URL("node_modules/highs/build/highs.wasm", import.meta.url));
    this.emitFile({ type: "asset", fileName: "assets/highs.wasm", source });
  },
};

/** `./x?thread` is the address of that module as a file of its own in a build for Node, and otherwise "". */
const nodeThreads: Plugin = {
  name: "node-threads",
  enforce: "pre",
  load: {
    filter: { id: /\?thread$/ },
    handler(id) {
      const { mode, config } = this.environment;
      if (mode !== "build" || config.consumer !== "server") return 'export default "";';
      const chunk = this.emitFile({ type: "chunk", id: id.replace("?thread", "") });
      return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
    },
  },
};

/** So that a worker gets only what it uses of `index.ts`. */
const moduleSideEffects = (id: string) =>
  id.includes("node_modules") || id.endsWith("/zod.ts") || id.endsWith(".worker.ts");

/** The library with none of Node's modules. */
const FOR_BUNDLERS: BuildEnvironmentOptions = {
  outDir: "dist/browser",
  copyPublicDir: false,
  lib: { entry: "src/index.ts", formats: ["es"], fileName: "index" },
  rolldownOptions: {
    // HiGHS imports a module of Node's, but only under Node.
    onLog: (level, log, report) => log.message.includes("highs") || report(level, log),
  },
};

const bundledLicences = licences();

export default defineConfig(({ isSsrBuild, mode }) => ({
  base: "./",
  plugins: [
    solverBinary,
    kernel,
    nodeThreads,
    bundledLicences,
    mode !== "library" && [
      react(),
      contentSecurityPolicy,
      sandboxScript,
      manual(POLICY),
      serviceWorker("src/workers/offline.worker.ts", [bundledLicences]),
    ],
  ],
  resolve: { alias: { danfojs: DANFO_CORE, ...(isSsrBuild && { fflate: FFLATE_FOR_NODE }) } },
  optimizeDeps: { include: ["danfojs"], exclude: ["highs"] },
  worker: {
    format: "es",
    plugins: () => [nodeThreads, bundledLicences],
    // HiGHS imports that module only under Node.
    rolldownOptions: { external: ["node:module"], treeshake: { moduleSideEffects } },
  },
  build: {
    outDir: "dist/web",
    copyPublicDir: !isSsrBuild,
    ssrEmitAssets: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    ...(mode === "library" && FOR_BUNDLERS),
  },
  // The command line ships as a bundle, so that installing it pulls in no other package. It takes
  // the libraries' portable builds, because their builds for Node read files beside themselves.
  ssr: isSsrBuild
    ? { noExternal: true, external: ["@playwright/test"], resolve: { conditions: ["module"] } }
    : {},
}));

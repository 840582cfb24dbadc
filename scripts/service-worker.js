import { getManifest } from "@serwist/build";
import { build } from "vite";
import { LICENCES } from "./licences.js";

/** After the page's build, builds `sw.js` with the list of that build's files. */
export function serviceWorker(entry, plugins) {
  return {
    name: "service-worker",
    apply: (_, { isSsrBuild }) => !isSsrBuild,
    async writeBundle({ dir }) {
      const { manifestEntries } = await getManifest({
        globDirectory: dir,
        globPatterns: ["**"],
        globIgnores: [LICENCES],
        // Their names change with their content.
        dontCacheBustURLsMatching: /^assets\//,
        // The default would leave out the solver.
        maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      });
      await build({
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        plugins,
        define: { BUILT_FILES: JSON.stringify(manifestEntries) },
        build: {
          outDir: dir,
          emptyOutDir: false,
          rolldownOptions: { input: entry, output: { format: "iife", entryFileNames: "sw.js" } },
        },
      });
    },
  };
}

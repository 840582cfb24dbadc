import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, mergeConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import viteConfig from "./vite.config.ts";

/**
 * Vitest calls a getter at every use of an imported name, which can double the time of a numeric
 * loop. This reads each name once. That is the same as long as no imports form a cycle and no
 * module exports a `let`.
 */
const importsAsConstants: Plugin = {
  name: "imports-as-constants",
  enforce: "post",
  transform: {
    filter: { id: { include: /\/src\/.*\.ts$/, exclude: /node_modules|\.test\.ts$/ } },
    handler(source) {
      if (/^export let /m.test(source)) this.error("Export a constant or a function, not a let.");
      const code = source.replace(
        /^import \{([^}]*)\} from ("(?!vitest")[^"]+");/gm,
        (_, names: string, from, at) =>
          `import * as $${at} from ${from}; const {${names.replaceAll(" as ", ": ")}} = $${at};`,
      );
      // No line has moved.
      return { code, map: null };
    },
  },
};

/** Mocks, fake clocks and stubbed globals outlive a file, so such a file gets its own process. */
const CHANGES_ITS_PROCESS = /\bvi\b|testing\/tab"|fake-indexeddb|process\.chdir/;

const isolated = readdirSync("src", { recursive: true, encoding: "utf8" })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => CHANGES_ITS_PROCESS.test(readFileSync(path, "utf8")));

/** The tests on real logs take longest, so they go first and leave no core idle at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) =>
      Number(!moduleId.endsWith("/reference.test.ts"));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig((environment) => {
  const project = (test: object) =>
    mergeConfig(viteConfig(environment), {
      plugins: [importsAsConstants],
      // Young objects get more room, so that garbage is collected less often.
      test: {
        testTimeout: 120_000,
        expect: { requireAssertions: true },
        execArgv: ["--max-semi-space-size=64"],
        ...test,
      },
    });
  return {
    test: {
      globalSetup: "scripts/temporary-folder.js",
      sequence: { sequencer: LongestFirst },
      maxWorkers: "100%",
      projects: [
        project({
          name: "common",
          include: ["src/**/*.test.ts"],
          exclude: isolated,
          isolate: false,
        }),
        project({ name: "isolated", include: isolated }),
      ],
    },
  };
});

import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const ID = "virtual:sandbox-script";
const ENTRY = fileURLToPath(new URL("../src/project/sandbox.thread.ts", import.meta.url));

/** The sandbox can load nothing, so its worker's code is one script, which the page holds as text. */
export const sandboxScript = {
  name: "sandbox-script",
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  async load(id) {
    if (id !== `\0${ID}`) return undefined;
    const { output } = await build({
      input: ENTRY,
      platform: "browser",
      write: false,
      output: { format: "iife", minify: true, strict: true },
    });
    for (const file of output[0].moduleIds) this.addWatchFile(file);
    return `export default ${JSON.stringify(output[0].code)};`;
  },
};

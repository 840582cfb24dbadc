import { spawn } from "node:child_process";
import { once } from "node:events";

export const CLI = "dist/cli/queuelore.js";

/** Serves the production build on a free port, as the `queuelore` command does for users. */
export async function serveBuild() {
  const server = spawn(process.execPath, [CLI, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(server.stdout, "data");
  return { url: /http:\S+/.exec(greeting)[0], stop: () => server.kill() };
}

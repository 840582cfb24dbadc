import { spawn } from "node:child_process";
import { once } from "node:events";

export const CLI = "dist/cli/queuelore.js";

/** Serves the production build on a free port, as the `queuelore` command does for users. */
export async function serveBuild(command = CLI, cwd = ".") {
  const server = spawn(process.execPath, [command, "--port", "0", "--no-open"], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(server.stdout, "data");
  return { url: /http:\S+/.exec(greeting)[0], stop: () => server.kill() };
}

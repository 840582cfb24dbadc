import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import open from "open";
import sirv from "sirv";
import { InputError, reasonOf } from "../index";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 4747;
const ANY_FREE_PORT = 0;
const FOR_A_YEAR = "max-age=31536000, immutable";

export async function serve(options: { port?: number; open: boolean }): Promise<void> {
  const files = sirv(fileURLToPath(new URL(/* @vite-ignore */ "../web", import.meta.url)), {
    dev: true,
    etag: true,
    // Asset names change with their content. On a first visit, Firefox's workers have only this
    // cache.
    setHeaders(response, path) {
      if (path.startsWith("/assets/")) response.setHeader("Cache-Control", FOR_A_YEAR);
    },
  });
  const server = createServer((request, response) => {
    // sirv throws on a range that ends before it starts, and the page asks for none.
    delete request.headers.range;
    files(request, response);
  });
  const listen = (port: number) => once(server.listen(port, HOST), "listening");
  await listen(options.port ?? DEFAULT_PORT).catch((error: Error) => {
    if (options.port === undefined) return listen(ANY_FREE_PORT);
    throw new InputError(
      `Cannot serve on port ${options.port}: ${reasonOf(error)}. Choose another with --port.`,
    );
  });
  const { address, port } = server.address() as AddressInfo;
  const url = `http://${address}:${port}/`;
  console.log(`Queuelore is at ${url} (Ctrl+C stops it)`);
  // Without a desktop there is no browser to open, and the address above is enough.
  if (options.open)
    await open(url).then(
      (child) => child.on("error", () => {}),
      () => {},
    );
}

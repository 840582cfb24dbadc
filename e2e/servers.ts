import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import sirv from "sirv";

export const BUILD = "dist/web";

const SUB_PATH = "/~ada/tools/queue%20lore/";

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  };
}

/** A host that has a folder under a sub-path, and nothing elsewhere. It lets no browser cache it. */
export async function staticHost(folder) {
  const host = { folder, refuses: (_path) => false, headers: (_path) => ({}) };
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH) || host.refuses(request.url))
      return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    response.setHeaders(new Headers(host.headers(request.url)));
    return sirv(host.folder, { dev: true })(request, response);
  });
  const { origin, stop } = await listening(server);
  return Object.assign(host, { origin, url: origin + SUB_PATH, stop });
}

/** A proxy that notes every address it is asked for, and passes on requests to one origin alone. */
export async function recordingProxy(allowed) {
  const asked = [];
  const server = createServer((request, response) => {
    const { url, method, headers } = request;
    asked.push(url);
    if (new URL(url).origin !== allowed) return response.writeHead(502).end();
    const onward = forward(url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    return request.pipe(onward.on("error", () => response.destroy()));
  });
  // HTTPS and WebSockets.
  server.on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.destroy();
  });
  return { asked, ...(await listening(server)) };
}

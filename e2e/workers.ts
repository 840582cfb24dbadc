// What the tests do about the page's workers, all of it from outside the product.
import { expect } from "@playwright/test";

export const ANALYSIS_WORKER = /analysis\.worker/;
export const LOADER_WORKER = /loader\.worker/;

/** Runs in the page before its own scripts. It keeps the ids of the Comlink calls under way. */
export function noteCalls() {
  const calls = new Set();
  globalThis.unansweredCalls = calls;
  const noteAnswer = ({ data }) => calls.delete(data?.id);
  for (const { prototype } of [Worker, MessagePort]) {
    const { postMessage } = prototype;
    prototype.postMessage = function (message, ...rest) {
      postMessage.call(this, message, ...rest);
      if (message?.type !== "APPLY") return;
      calls.add(message.id);
      this.addEventListener("message", noteAnswer);
    };
  }
}

/** Runs in a worker. In a call that is not spared, it stops the thread after some progress, or else before it answers. */
function stopOnTheWay() {
  function ask(path) {
    const request = new XMLHttpRequest();
    request.open("GET", `${location.origin}/${path}`, false);
    try {
      request.send();
    } catch {
      // The worker is being ended.
    }
    return request.responseText;
  }
  let isSpared = false;
  addEventListener("message", ({ data }) => {
    if (data.type === "APPLY") isSpared = ask("is-spared") === "true";
  });
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    postMessage.call(this, message, ...rest);
    if (!isSpared && message.argumentList?.[0]?.value > 0.1) ask("never-answered");
  };
  const answer = self.postMessage;
  self.postMessage = (...message) => (isSpared ? answer(...message) : ask("never-answered"));
}

/**
 * Of the calls to workers that start from now on, the first `spared` finish. The others stop partway,
 * so that their task is still there to be cancelled, however late. It gives the way to cancel it.
 */
export async function holdWork(app, { script = ANALYSIS_WORKER, spared = 0 } = {}) {
  const context = app.page.context();
  let isHeld = false;
  let calls = 0;
  await context.route("**/is-spared", (route) => route.fulfill({ json: calls++ < spared }));
  await context.route("**/never-answered", () => {
    isHeld = true;
  });
  await context.route(script, async (route) => {
    const body = await (await fetch(route.request().url())).text();
    return route.fulfill({ contentType: "text/javascript", body: `(${stopOnTheWay})();${body}` });
  });
  return async function cancel() {
    await expect.poll(() => isHeld).toBe(true);
    await app.button("Cancel").click();
    await app.settled();
    await context.unroute(script);
  };
}

// The page starts every worker, and each talks to its owner through a port, because in Firefox 153
// a worker that starts another sometimes hangs for good.
import type { Endpoint } from "comlink";
import type { SandboxRequest } from "./sandbox-request";

interface StartRequest {
  moduleUrl: string;
  calls: MessagePort;
  /** Carries errors from the worker, and the stop request to it. */
  control: MessagePort;
}

/**
 * Calls wait in the port until the module is ready. The import is dynamic because Firefox sends a
 * static one past the service worker.
 */
const bootstrapScript = (moduleUrl: string) => `
  addEventListener("message", ({ data: port }) => {
    self.postMessage = port.postMessage.bind(port);
    import(${JSON.stringify(moduleUrl)}).then(() => {
      port.onmessage = ({ data }) => dispatchEvent(new MessageEvent("message", { data }));
    }, reportError);
  }, { once: true });
`;

function startOnPage({ moduleUrl, calls, control }: StartRequest): void {
  // A page's `<meta>` security policy binds only the workers that start from a blob.
  const url = URL.createObjectURL(
    new Blob([bootstrapScript(moduleUrl)], { type: "text/javascript" }),
  );
  const worker = new Worker(url, { type: "module" });
  worker.onerror = (event) => {
    // Unhandled, it would become an error of the page.
    event.preventDefault();
    control.postMessage(event.message);
  };
  worker.postMessage(calls, [calls]);
  control.onmessage = () => {
    worker.terminate();
    URL.revokeObjectURL(url);
    control.close();
  };
}

/** For the page, and for a worker that the page owns. */
export function startWorker(
  moduleUrl: string,
  onError: (message: string | undefined) => void,
  onSandbox?: (request: SandboxRequest) => unknown,
) {
  const { port1: calls, port2: theirCalls } = new MessageChannel();
  const { port1: control, port2: theirControl } = new MessageChannel();
  const request: StartRequest = { moduleUrl, calls: theirCalls, control: theirControl };
  if ("document" in globalThis) startOnPage(request);
  else postMessage({ request }, { transfer: [theirCalls, theirControl] });
  calls.onmessage = ({ data }) => {
    if (data.request) startOnPage(data.request);
    else if (data.sandbox) onSandbox?.(data.sandbox);
  };
  control.onmessage = ({ data }) => onError(data);
  // Comlink would close a bare port once its proxy is collected, even with a call under way.
  const endpoint: Endpoint = {
    postMessage: (message, transfer) => calls.postMessage(message, { transfer }),
    addEventListener: calls.addEventListener.bind(calls),
    removeEventListener: calls.removeEventListener.bind(calls),
  };
  return {
    endpoint,
    stop() {
      control.postMessage("stop");
      calls.close();
    },
  };
}

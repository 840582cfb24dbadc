// In Firefox 153, a worker that starts another now and then hangs for good in `new Worker`. So
// there the page starts them all, and each talks to its owner through a port.
import { type OnError, type Started, startScript } from "./start";

interface Order {
  moduleUrl: string;
  calls: MessagePort;
  /** Carries the worker's errors one way, and the word to stop it the other. */
  control: MessagePort;
}

/** The import is dynamic because Firefox sends a static one past the service worker. */
const behindPort = (moduleUrl: string) => `
  addEventListener("message", ({ data: port }) => {
    self.postMessage = port.postMessage.bind(port);
    import(${JSON.stringify(moduleUrl)}).then(() => {
      port.onmessage = ({ data }) => dispatchEvent(new MessageEvent("message", { data }));
    }, reportError);
  }, { once: true });
`;

function startOnPage({ moduleUrl, calls, control }: Order): void {
  const { endpoint, stop } = startScript(behindPort(moduleUrl), (message) =>
    control.postMessage(message),
  );
  endpoint.postMessage(calls, [calls]);
  control.onmessage = () => {
    stop();
    control.close();
  };
}

export function startInFirefox(moduleUrl: string, onError: OnError): Started {
  const { port1: calls, port2: theirCalls } = new MessageChannel();
  const { port1: control, port2: theirControl } = new MessageChannel();
  const order: Order = { moduleUrl, calls: theirCalls, control: theirControl };
  if ("document" in globalThis) startOnPage(order);
  else postMessage({ order }, { transfer: [theirCalls, theirControl] });
  calls.onmessage = ({ data }) => data.order && startOnPage(data.order);
  control.onmessage = ({ data }) => onError(data);
  return {
    // Comlink would close a bare port once its proxy is collected, even with a call under way.
    endpoint: {
      postMessage: (message, transfer) => calls.postMessage(message, { transfer }),
      addEventListener: calls.addEventListener.bind(calls),
      removeEventListener: calls.removeEventListener.bind(calls),
    },
    stop() {
      control.postMessage("stop");
      calls.close();
    },
  };
}

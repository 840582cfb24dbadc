import { type computePacked, InputError, largeBuffersIn } from "../index";
import type { SandboxRequest } from "./sandbox-request";
import type { Started } from "./spawn";

const START_MILLISECONDS = 30_000;

/**
 * Asks the page for a worker that is shut off from the network and from stored work. Its messages are
 * taken as data only: Comlink would let the code reach into this worker's objects.
 */
export function spawnSandbox(code: SandboxRequest["code"]): Started<typeof computePacked> {
  const { port1: calls, port2: theirCalls } = new MessageChannel();
  const { port1: control, port2: theirControl } = new MessageChannel();
  const sandbox: SandboxRequest = { code, calls: theirCalls, control: theirControl };
  postMessage({ sandbox }, { transfer: [theirCalls, theirControl] });

  let isReady = false;
  const failure = new Promise<never>((_, reject) => {
    const unstarted = () =>
      isReady ||
      reject(
        new InputError(
          "The sandbox for your code did not start. The host of this page must let it show sandbox.html in a frame, under that page's own security policy.",
        ),
      );
    control.onmessage = ({ data }) =>
      data.isLoaded
        ? setTimeout(unstarted, START_MILLISECONDS)
        : reject(new InputError(data.refusal));
  });
  failure.catch(() => {});
  return {
    failure,
    api: (plan, onProgress) =>
      new Promise((resolve, reject) => {
        calls.onmessage = ({ data }) => {
          isReady = true;
          if (typeof data.progress === "number") onProgress?.(data.progress);
          else if (data.result) resolve(data.result);
          else if (data.error)
            reject(
              Object.assign(new Error(String(data.error.message)), {
                name: String(data.error.name),
              }),
            );
        };
        calls.postMessage(plan, largeBuffersIn(plan));
      }),
    stop() {
      control.postMessage("stop");
      calls.close();
    },
  };
}

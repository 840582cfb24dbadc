// The page's side of the sandbox. All of a user's code is run through here, or not at all.
import type { SandboxRequest } from "./sandbox-request";

/** Resolves once the user has agreed to run all of this code, by path. Rejects if they have not. */
export type CodeGate = (code: Record<string, unknown>) => Promise<void>;

let gate: CodeGate = () => Promise.reject(new Error("No code may run here."));

export function setCodeGate(given: CodeGate): void {
  gate = given;
}

/** public/sandbox.html says how it shuts the code in. Removing its frame ends the code. */
export async function openSandbox({ code, calls, control }: SandboxRequest): Promise<void> {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Sandbox" });
  let isStopped = false;
  control.onmessage = () => {
    isStopped = true;
    frame.remove();
    control.close();
  };
  try {
    await gate(code);
    const { default: script } = await import("virtual:sandbox-script");
    if (isStopped) return;
    frame.src = "sandbox.html";
    frame.onload = () => {
      frame.contentWindow?.postMessage(script, location.origin, [calls]);
      control.postMessage({ isLoaded: true });
    };
    document.body.append(frame);
  } catch (error) {
    control.postMessage({ refusal: (error as Error).message });
  }
}

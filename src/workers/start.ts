import type { Endpoint } from "comlink";

export type OnError = (message: string | undefined) => void;

export interface Started {
  endpoint: Endpoint;
  stop(): void;
}

/** A page's `<meta>` security policy binds only the workers that start from a blob. */
export function startScript(source: string, onError: OnError): Started {
  const blobUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(blobUrl, { type: "module" });
  worker.addEventListener("error", (event) => {
    // Unhandled, it would travel on to whoever owns this thread.
    event.preventDefault();
    onError(event.message);
  });
  return {
    endpoint: worker,
    stop() {
      worker.terminate();
      URL.revokeObjectURL(blobUrl);
    },
  };
}

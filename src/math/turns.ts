/** How long slow work runs before it lets the other tasks of its thread in. */
export const TURN_MS = 20;

/** By a message, since browsers make each of a chain of timers wait 4 ms. */
export const nextTurn = () =>
  new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** Returns a function that lets waiting messages be answered, once the work has had its turn. */
export function takingTurns(signal?: AbortSignal): () => Promise<void> {
  let began = performance.now();
  return async () => {
    if (performance.now() - began < TURN_MS) return;
    await nextTurn();
    signal?.throwIfAborted();
    began = performance.now();
  };
}

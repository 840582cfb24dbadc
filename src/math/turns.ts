/** How long slow work runs before it lets the other tasks of its thread in. */
export const TURN_MS = 20;

export const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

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

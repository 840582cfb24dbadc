const BUDGET_MS = 18;

/** How long charts have been drawn for, since the page last had a chance to answer the user. */
let spent: number | undefined;

/** Draws now, or in a later task if the charts before it have taken long. It gives a way to cancel. */
export function drawInTurn(draw: () => void): () => void {
  let timer: number | undefined;
  function attempt() {
    if (spent !== undefined && spent > BUDGET_MS) {
      timer = window.setTimeout(attempt);
      return;
    }
    if (spent === undefined) setTimeout(() => (spent = undefined));
    const began = performance.now() - (spent ?? 0);
    draw();
    spent = performance.now() - began;
  }
  attempt();
  return () => clearTimeout(timer);
}

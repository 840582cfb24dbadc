const STEPS = 20;

/** In the page: from the next pointer move until nothing is busy and that frame has been painted. */
function startStopwatch() {
  window.stopwatch = new Promise((resolve) => {
    const onMove = async ({ timeStamp }) => {
      const before = document.querySelector(".top").textContent;
      const done = () =>
        document.querySelector(".top").textContent !== before &&
        !document.querySelector('[aria-busy="true"]');
      do await new Promise(requestAnimationFrame);
      while (!done());
      setTimeout(() => resolve(performance.now() - timeStamp));
    };
    addEventListener("pointermove", onMove, { once: true, capture: true });
  });
}

/** Drags a growing brush across two of Explore's charts. */
export async function timeBrushes(page) {
  const brushes = {};
  // The first brush stays, so the second is timed with two clauses to combine.
  for (const chart of ["Submissions", "Run time"]) {
    const box = await page
      .getByRole("region", { name: chart, exact: true })
      .getByRole("application")
      .boundingBox();
    const moveTo = (share) => page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
    await moveTo(0.11);
    await page.mouse.down();
    brushes[chart] = [];
    for (let step = 1; step <= STEPS; step++) {
      await page.evaluate(startStopwatch);
      await moveTo(0.11 + (0.86 * step) / STEPS);
      brushes[chart].push(await page.evaluate(() => window.stopwatch));
    }
    await page.mouse.up();
  }
  return brushes;
}

import { median, quantile } from "d3-array";
import { AIMING_MS, ms } from "./timing";

const STEPS = 20;

/** In the page: from the next pointer move until all but the deferred parts have been painted. */
function startStopwatch() {
  window.stopwatch = new Promise((resolve) => {
    const onMove = async ({ timeStamp }) => {
      const before = document.querySelector(".top").textContent;
      const done = () =>
        document.querySelector(".top").textContent !== before &&
        !document.querySelector('main [aria-busy="true"]:not(.pending)');
      do await new Promise(requestAnimationFrame);
      while (!done());
      setTimeout(() => resolve(performance.now() - timeStamp));
    };
    addEventListener("pointermove", onMove, { once: true, capture: true });
  });
}

/** Drags a growing brush, or on a chart of two fields a box, and gives the time of each move. */
export async function timeBrush(page, chart) {
  const plot = page
    .getByRole("region", { name: chart, exact: true })
    .getByRole("application")
    .first();
  await plot.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await plot.boundingBox();
  const moveTo = (share) => page.mouse.move(x + share * width, y + (1 - share) * height);
  await moveTo(0.11);
  await page.waitForTimeout(AIMING_MS);
  await page.mouse.down();
  const times = [];
  for (let step = 1; step <= STEPS; step++) {
    await page.evaluate(startStopwatch);
    await moveTo(0.11 + (0.86 * step) / STEPS);
    times.push(await page.evaluate(() => window.stopwatch));
  }
  await page.mouse.up();
  return times;
}

export const brushTimes = (times) =>
  `median ${ms(median(times))}, 95th percentile ${ms(quantile(times, 0.95))}, first move ${ms(times[0])}`;

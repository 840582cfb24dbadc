import { readFileSync } from "node:fs";
import { greatest } from "d3-array";

const SETTLING_MS = 3000;
const SAMPLING_MS = 50;

const megabytes = (count) => `${Math.round(count).toLocaleString("en-US")} MB`;

/** Gives a function that reads the size of the tab's process. Undefined but on Linux. */
async function gauge(page) {
  if (process.platform !== "linux") return undefined;
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const sizeOf = ({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, "utf8");
    const [resident, shared] = ["VmRSS", "RssFile"].map(
      (key) => (1024 * Number.parseInt(status.split(`${key}:`)[1], 10)) / 1e6,
    );
    return { own: resident - shared, resident };
  };
  return () => greatest(renderers.map(sizeOf), (size) => size.own);
}

/** Of the tab's process, with its workers. The rest of what is resident is the browser's shared code. */
export async function tabMemory(page) {
  await page.waitForTimeout(SETTLING_MS);
  const size = (await gauge(page))?.();
  if (!size) return { own: NaN, text: "measured only on Linux" };
  const { own, resident } = size;
  return { own, text: `${megabytes(own)} of its own, ${megabytes(resident)} resident` };
}

/** Samples the tab's own memory, since Chromium resets the system's record of the peak. */
export async function watchMemory(page) {
  const read = await gauge(page);
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, read?.().own ?? NaN);
  }, SAMPLING_MS);
  return () => {
    clearInterval(timer);
    return megabytes(peak);
  };
}

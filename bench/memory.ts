import { readFileSync } from "node:fs";
import { greatest } from "d3-array";

const SETTLING_MS = 3000;

const megabytes = (count) => `${Math.round(count).toLocaleString("en-US")} MB`;

/** Of the tab's process, with its workers. The rest of what is resident is the browser's shared code. */
export async function tabMemory(page) {
  await page.waitForTimeout(SETTLING_MS);
  if (process.platform !== "linux") return { own: NaN, text: "measured only on Linux" };
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const sizes = renderers.map(({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, "utf8");
    const [resident, peak, shared] = ["VmRSS", "VmHWM", "RssFile"].map(
      (key) => (1024 * Number.parseInt(status.split(`${key}:`)[1], 10)) / 1e6,
    );
    return { own: resident - shared, resident, peak: peak - shared };
  });
  const { own, resident, peak } = greatest(sizes, (size) => size.own);
  return {
    own,
    text: `${megabytes(own)} of its own, ${megabytes(resident)} resident, at most ${megabytes(peak)} of its own so far`,
  };
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function onPath(program) {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  return places.find(existsSync);
}

/** $CHROMIUM, or a Chromium or Chrome on PATH. Undefined leaves Playwright to use its own. */
export function findBrowser() {
  return process.env.CHROMIUM || NAMES.map(onPath).find(Boolean);
}

export function launchOptions() {
  return {
    executablePath: findBrowser(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
    ],
  };
}

/** $FIREFOX, or a Firefox on PATH. */
export function findFirefox() {
  return process.env.FIREFOX || ["firefox-esr", "firefox"].map(onPath).find(Boolean);
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Chromium without its user interface. It takes less processor time over the same pages. */
const SHELL = "chromium-headless-shell";
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", SHELL];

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

/** The tests take the lighter browser, and need no GPU to be emulated. */
export function testLaunchOptions() {
  const { executablePath, args } = launchOptions();
  return {
    executablePath: process.env.CHROMIUM || onPath(SHELL) || executablePath,
    args: [...args, "--disable-gpu"],
  };
}

/** $FIREFOX, or a Firefox on PATH. */
export function findFirefox() {
  return process.env.FIREFOX || ["firefox-esr", "firefox"].map(onPath).find(Boolean);
}

// Makes sure that there is a browser for the tests and the benchmark.
import { execSync } from "node:child_process";
import { findBrowser, onPath } from "./browser.js";

const shell = (command) =>
  execSync(command, {
    stdio: "inherit",
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });

if (!findBrowser() && process.getuid?.() === 0 && onPath("apt-get")) {
  try {
    shell("apt-get update -qq");
    shell("apt-get install -y -qq --no-install-recommends chromium chromium-headless-shell");
  } catch {
    console.error("apt has no chromium, so Playwright will download its own.");
  }
}
if (!findBrowser()) shell("npx playwright install chromium");

import { defineConfig } from "@playwright/test";
import { testLaunchOptions } from "./scripts/browser.js";

/** These have the longest tests. They go first, so that no worker is left alone with one at the end. */
const LONG = /\b(access|firefox|install|offline|paper|studies|widths)\.spec\.ts$/;

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./scripts/temporary-folder.js",
  // No test measures time. These only end one that hangs, so they allow for a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    { name: "long", testMatch: LONG, timeout: 900_000 },
    { name: "short", testIgnore: LONG },
  ],
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 120_000,
    launchOptions: testLaunchOptions(),
    // It would store the whole build in each test, and answer the requests that tests intercept.
    serviceWorkers: "block",
  },
});

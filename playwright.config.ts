import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./scripts/temporary-folder.js",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: launchOptions(),
    // It would store the whole build in each test, and answer the requests that tests intercept.
    serviceWorkers: "block",
  },
});

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { BUILD } from "./servers";

/** Unlike `fetch`, this sends the path as it is written. */
async function statusOf(url, path, headers) {
  const [response] = await once(get(url, { path, headers }), "response");
  return response.resume().statusCode;
}

test("the server listens on loopback, and serves only the build", async ({ url }) => {
  // The server prints the address that its socket is bound to.
  expect(new URL(url).hostname).toBe("127.0.0.1");
  for (const path of [
    "/package.json",
    "/assets/",
    "/../cli/queuelore.js",
    "/../../package.json",
    "/%2e%2e/%2e%2e/package.json",
    "/assets/..%2f..%2fcli%2fqueuelore.js",
    "/..\\..\\package.json",
    `/${join(process.cwd(), "package.json")}`,
    "/%00",
    "/%",
  ])
    expect(await statusOf(url, encodeURI(path).replaceAll("%25", "%")), path).toBe(404);
  for (const path of ["/", "/sw.js", "/licences.txt"]) expect(await statusOf(url, path)).toBe(200);
});

test("a senseless range does not stop the server", async ({ url }) => {
  expect(await statusOf(url, "/", { range: "bytes=5-2" })).toBe(200);
});

test("the empty page loads under 300 kB of gzipped script", async ({ page, url }) => {
  const scripts = [];
  page.on("request", (request) => scripts.push(...(request.url().match(/assets\/.+\.js$/) ?? [])));
  await page.goto(url, { waitUntil: "networkidle" });
  await expect(page.getByRole("button", { name: "Try a synthetic sample" })).toBeVisible();
  const sizes = scripts.map((path) => gzipSync(readFileSync(join(BUILD, path))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

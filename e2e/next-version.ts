import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./log";

/** A copy of a build in which every script has another name, and sets `isNextVersion`. */
export function nextVersionOf(build) {
  const next = scratch();
  cpSync(build, next, { recursive: true });
  const scripts = new Set(readdirSync(join(build, "assets")).filter((name) => /\.js$/.test(name)));
  const renamed = (text) =>
    text.replace(/(?<=[/"'`])[\w.-]+\.js\b/g, (name) =>
      scripts.has(name) ? `next-${name}` : name,
    );
  const read = (path) => renamed(readFileSync(join(build, path), "utf8"));

  for (const name of scripts) {
    rmSync(join(next, "assets", name));
    const script = `${read(`assets/${name}`)}\n;globalThis.isNextVersion = true;`;
    writeFileSync(join(next, "assets", `next-${name}`), script);
  }
  writeFileSync(join(next, "index.html"), read("index.html"));
  // The service worker knows the page by its digest.
  const digestIn = (folder) =>
    createHash("md5")
      .update(readFileSync(join(folder, "index.html")))
      .digest("hex");
  writeFileSync(join(next, "sw.js"), read("sw.js").replace(digestIn(build), digestIn(next)));
  return next;
}

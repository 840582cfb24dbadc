import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const LICENCES = "licences.txt";

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;

/** Some packages have a folder of licences. */
function textsAt(path) {
  if (statSync(path).isFile()) return [readFileSync(path, "utf8").trim()];
  return readdirSync(path).flatMap((name) => textsAt(join(path, name)));
}

function notice(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json")));
  const texts = readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .flatMap((file) => textsAt(join(folder, file)));
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, and has no licence.`);
  const facts = [license, author && `by ${author.name ?? author}`].filter(Boolean).join(", ");
  return [`==== ${name} ${version} ====`, facts, ...texts].filter(Boolean).join("\n\n");
}

/**
 * Writes the licences of the bundled packages beside the build. Give the same plugin to the builds
 * of the page and its workers. Vite's `build.license` misses the workers, and a font's own licence.
 */
export function licences() {
  const folders = new Set();
  return {
    name: "licences",
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((file) => file.moduleIds ?? [])) {
        const folder = PACKAGE_FOLDER.exec(id.replaceAll("\\", "/"))?.[0];
        if (folder) folders.add(folder);
      }
    },
    writeBundle({ dir }) {
      const notices = [...new Set([...folders].map(notice))].sort();
      const own = textsAt(new URL("../LICENSE", import.meta.url));
      const parts = [`Queuelore\n\n${own}`, "This build includes the packages below.", ...notices];
      writeFileSync(join(dir, LICENCES), `${parts.join("\n\n\n")}\n`);
    },
  };
}

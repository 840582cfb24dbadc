import { expect } from "@playwright/test";
import { saved, scratch } from "./log";
import { BUILD, staticHost } from "./servers";

/** It tries each way out, and gives how they ended as its run's error, which the editor shows. */
const curious = (urls) => `const attempts = {
  indexedDB: () => indexedDB.open("queuelore"),
  databases: () => indexedDB.databases(),
  caches: () => caches.keys(),
  files: () => navigator.storage.getDirectory(),
  locks: () => navigator.locks.query(),
};
for (const [i, url] of ${JSON.stringify(urls)}.entries())
  Object.assign(attempts, {
    ["fetch" + i]: () => fetch(url + "leak", { mode: "no-cors" }),
    ["import" + i]: () => import(url + "leak"),
    ["script" + i]: () => importScripts(url + "leak"),
    ["request" + i]() {
      const request = new XMLHttpRequest();
      request.open("GET", url + "leak", false);
      request.send();
    },
  });
const worked = Object.entries(attempts).map(([name, attempt]) =>
  new Promise((resolve) => resolve(attempt())).then(() => name, () => []));
const { postMessage } = MessagePort.prototype;
MessagePort.prototype.postMessage = function ({ result }) {
  if (result) Promise.all(worked).then((all) => {
    const message = JSON.stringify({ origin, tried: all.length, worked: all.flat() });
    postMessage.call(this, { error: { name: "InputError", message } });
  });
};
export default () => ({ free, waiting }) => waiting.slice(0, 1).filter((job) => job.processors <= free);`;

/** The dashboard's host and another, with a module that tries to reach both, and what is stored. */
export async function escapeAttempt() {
  const [host, other] = [await staticHost(BUILD), await staticHost(scratch())];
  const asked = [];
  for (const server of [host, other])
    server.refuses = (path) => /leak/.test(path) && asked.push(path);
  return {
    url: host.url,
    module: saved("curious.js", curious([host.url, other.url])),
    async expectFailed(page, report) {
      expect(JSON.parse(report)).toEqual({ origin: "null", tried: 13, worked: [] });
      expect(asked).toEqual([]);
      // The same request from the page is seen, so the watch works.
      await page.evaluate((url) => fetch(`${url}leak`).then(() => {}), host.url);
      expect(asked).toHaveLength(1);
      host.stop();
      other.stop();
    },
  };
}

/// <reference lib="webworker" />
// The service worker. It stores the whole build, and serves the page and its workers from that.
import { type PrecacheEntry, Serwist } from "serwist";

declare const self: ServiceWorkerGlobalScope;
/** Filled in by scripts/service-worker.js. */
declare const BUILT_FILES: PrecacheEntry[];

const { registration } = self;

const serwist = new Serwist({
  cacheId: "queuelore",
  precacheEntries: BUILT_FILES,
  precacheOptions: { ignoreURLParametersMatching: [/./] },
  clientsClaim: true,
});

// A tab of an earlier version asks for that version's files, which the host no longer has.
serwist.registerCapture(
  ({ url }) => url.href.startsWith(`${registration.scope}assets/`),
  async ({ request }) => (await caches.match(request.url)) ?? fetch(request),
);

/** Serwist would do this on activation, and so take the files of the tabs that are still open. */
async function dropEarlierVersions(event: ExtendableEvent): Promise<void> {
  const tabs = await self.clients.matchAll();
  // The files of a version that is on its way are in the same cache.
  if (tabs.length === 1 && !registration.installing && !registration.waiting)
    await serwist.handleActivate(event);
}

self.addEventListener("install", serwist.handleInstall);
self.addEventListener("fetch", serwist.handleFetch);
self.addEventListener("message", (event) => {
  if (event.data.type === "TAB_OPENED") event.waitUntil(dropEarlierVersions(event));
});

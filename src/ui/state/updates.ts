import { create } from "zustand";
import { storeNow } from "./autosave";

/** A new version is `held` when the user chose it, but their work could not be stored first. */
export const useUpdate = create<{ offer?: "ready" | "taken" | "held" }>(() => ({}));

/** Stores the build for use offline, and watches for a new version of it. */
export async function workOffline(): Promise<void> {
  const { serviceWorker } = navigator;
  serviceWorker.controller?.postMessage({ type: "TAB_OPENED" });
  const registration = await serviceWorker.register("sw.js");
  const checkForUpdate = () => {
    if (registration.waiting && registration.active) useUpdate.setState({ offer: "ready" });
    registration.installing?.addEventListener("statechange", checkForUpdate);
  };
  registration.addEventListener("updatefound", checkForUpdate);
  checkForUpdate();
  // Browsers check for updates only on page load, and this page may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

export function postponeUpdate(): void {
  useUpdate.setState({ offer: undefined });
}

export async function applyUpdate({ evenIfUnsaved = false } = {}): Promise<void> {
  // The browser first lets the old version finish its requests, which can take a while.
  useUpdate.setState({ offer: "taken" });
  await activateWaiting();
  if (evenIfUnsaved || (await storeNow())) location.reload();
  else useUpdate.setState({ offer: "held" });
}

/** No worker is waiting if another tab has already activated the new version. */
async function activateWaiting(): Promise<void> {
  const { waiting } = await navigator.serviceWorker.ready;
  if (!waiting) return;
  await new Promise((resolve) => {
    waiting.addEventListener("statechange", resolve);
    waiting.postMessage({ type: "SKIP_WAITING" });
  });
}

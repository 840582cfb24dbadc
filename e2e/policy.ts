/**
 * Adds to `found` what the security policy refuses a page, its workers and its service worker. Such
 * a request never reaches the network, and Chromium's log is the one place that has them all.
 */
export async function noteBlocked(page, found) {
  const note = (text) => text.includes("Content Security Policy") && found.push(text);
  const session = await page.context().newCDPSession(page);
  session.on("Log.entryAdded", ({ entry }) => note(entry.text));
  session.on("ServiceWorker.workerErrorReported", ({ errorMessage }) =>
    note(errorMessage.errorMessage),
  );
  await session.send("Log.enable");
  await session.send("ServiceWorker.enable");
}

/**
 * Shows a plain page when the room cannot be reached. It keeps that page and nothing else, so it can never serve a stale
 * version of the room. Its address holds the version and the language, and a change of either installs it afresh.
 */

/** @type {any} The DOM's types, which the pages need, cannot be loaded beside a worker's. */
const worker = self;
const { scope } = worker.registration;
const version = new URL(location.href).searchParams.get("version");
const CACHE = `${scope} ${location.search}`;
const PAGE = `${scope}offline`;
const ITS_FILES = ["css/offline.css", "img/logo.svg"].map((path) => `${scope}static/${version}/${path}`);

async function keepOfflinePage() {
  await (await caches.open(CACHE)).addAll([PAGE, ...ITS_FILES]);
  await worker.skipWaiting();
}

async function forgetOlderPages() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} kept what to answer with if the room does not */
async function fetchOr(request, kept) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(kept, { cacheName: CACHE, ignoreVary: true })) ?? Response.error();
  }
}

/** @param {Notification} notification of a turn, whose `data` is the table's address */
async function goToTable(notification) {
  notification.close();
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((/** @type {{ url: string }} */ { url }) => url.startsWith(notification.data));
  await (tab ? tab.focus() : worker.clients.openWindow(notification.data));
}

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepOfflinePage()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(forgetOlderPages()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode === "navigate" && !request.url.startsWith(`${scope}api/`)) event.respondWith(fetchOr(request, PAGE));
  else if (ITS_FILES.includes(request.url)) event.respondWith(fetchOr(request, request.url));
});
addEventListener("notificationclick", (/** @type {any} */ event) => event.waitUntil(goToTable(event.notification)));

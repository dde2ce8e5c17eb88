// Stores one release of the offline page and its files, and shows that page in place of any that
// can't be fetched. It stores no other page. /service-worker.js defines RELEASE and imports this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const RELEASE_PREFIX = "freecell-release-";
const RELEASE_CACHE = RELEASE_PREFIX + RELEASE.version;
// As in background-sync.js, which fills it.
const WINS_CACHE = "freecell-wins";
// A connection may stall instead of failing. A page that works offline waits only this long.
const PATIENCE_MS = 4000;
// What a proxy answers for a site that is down.
const GATEWAY_ERRORS = [502, 504];

const files = new Set([...RELEASE.hashedFiles, ...RELEASE.otherFiles]);

/** @param {string} path */
const stored = (path) => caches.match(path, { cacheName: RELEASE_CACHE, ignoreVary: true });

/** If any request fails, so does the installation, and the last release stays. */
async function storeRelease() {
  const page = await fetch(`${RELEASE.offlinePage}?version=${RELEASE.version}`);
  if (!page.ok || page.redirected) throw new Error(`The offline page answered ${page.status}.`);
  const cache = await caches.open(RELEASE_CACHE);
  await cache.addAll(RELEASE.hashedFiles);
  await cache.addAll(RELEASE.otherFiles.map((path) => new Request(path, { cache: "no-cache" })));
  await cache.put(RELEASE.offlinePage, page);
  // Pages that are open keep their scripts, and their moves are in no cache of ours.
  await worker.skipWaiting();
}

async function replaceEarlierReleases() {
  for (const name of await caches.keys())
    if (name.startsWith(RELEASE_PREFIX) && name !== RELEASE_CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function navigate({ request }) {
  const path = new URL(request.url).pathname;
  // No navigation preload: when that fails, Firefox shows its own error page whatever we answer.
  const fetched = fetch(request);
  const outcomes = [fetched.catch(() => null)];
  if (request.method === "GET" && path === RELEASE.offlinePage) outcomes.push(after(0));
  if (request.method === "GET" && RELEASE.playablePages.includes(path))
    outcomes.push(after(PATIENCE_MS));
  const response = await Promise.race(outcomes);
  if (response && !GATEWAY_ERRORS.includes(response.status)) return response;
  return (await offlinePage(request.method === "POST")) ?? fetched;
}

/** @type {(ms: number) => Promise<null>} */
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms, null));

/** @param {boolean} wasForm The page has no other way to know. */
async function offlinePage(wasForm) {
  const page = await stored(RELEASE.offlinePage);
  if (!page || !wasForm) return page;
  const headers = new Headers(page.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  const text = (await page.text()).replace('data-method="get"', 'data-method="post"');
  return new Response(text, { headers });
}

/** @param {Request} request */
async function file(request) {
  const copy = await stored(new URL(request.url).pathname);
  // In development no name has a hash, and a file may change at any time.
  if (copy && RELEASE.hashedFiles.length) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

/** The page's outbox keeps these too, and a repeat is harmless. Throwing asks for another try. */
async function sendWins() {
  const cache = await caches.open(WINS_CACHE);
  const token = (await worker.cookieStore.get("csrftoken"))?.value ?? "";
  for (const key of await cache.keys()) {
    const saved = await cache.match(key);
    if (!saved) continue;
    const { status } = await fetch(key.url, {
      method: "POST",
      body: new URLSearchParams(await saved.text()),
      headers: { "X-CSRFToken": token, Accept: "application/json" },
    });
    if (status === 429 || status >= 500) throw new Error(`The site answered ${status}.`);
    await cache.delete(key);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceEarlierReleases()));
worker.addEventListener("sync", (event) =>
  // As in outbox.js: a guest's first games go one at a time.
  event.waitUntil(worker.navigator.locks.request("freecell-new-guest", sendWins)),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(navigate(event));
  else if (request.method === "GET" && files.has(new URL(request.url).pathname))
    event.respondWith(file(request));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.matchAll({ type: "window" }).then(([page]) => page?.focus()));
});

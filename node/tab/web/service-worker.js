// Keeps one whole build of the site for use offline. A newer build waits until every tab is closed,
// or until a player with no match asks for it, so it never changes the files under a match.
import { BUILD, HASHES } from "build";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `facedown ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD;
/** How long the site may take to name its relays, before those that it last named are used. */
const PATIENCE_MS = 2000;

/** A build that is half uploaded, or changed on the way, fails its hashes and is not kept. */
async function keepBuild() {
  const cache = await caches.open(CACHE);
  const requests = Object.entries(HASHES).map(
    // Some hosts redirect from index.html, and a redirected answer cannot open a page.
    ([name, integrity]) =>
      new Request(name.replace("index.html", "./"), { integrity, cache: "no-cache" }),
  );
  await cache.addAll(requests);
  await cache.add("site.json").catch(() => {});
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function find(request) {
  const name = new URL(request.url).pathname.slice(
    new URL(worker.registration.scope).pathname.length,
  );
  const cache = await caches.open(CACHE);
  if (name === "site.json") {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await cache.add(new Request(name, { signal, cache: "no-cache" })).catch(() => {});
  }
  return (await cache.match(name.replace("index.html", "") || "./")) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(worker.registration.scope))
    event.respondWith(find(event.request));
});

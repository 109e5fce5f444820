// The service worker, which keeps the whole site for use offline. The build defines CACHE and NAMES.

const OURS = `${new URL(registration.scope).pathname} `;

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(forgetOld()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function fill() {
  const cache = await caches.open(OURS + CACHE);
  for (const name of NAMES) {
    if (!(await cache.match(name))) await cache.add(new Request(name, { cache: "no-cache" }));
  }
  await skipWaiting();
}

/** The version before this one stays, since a tab that is still open may need its files. */
async function forgetOld() {
  const others = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const { pathname } = new URL(request.url);
  const isPage = [OURS.trim(), `${OURS.trim()}index.html`].includes(pathname);
  const kept = isPage ? caches.match("./", { cacheName: OURS + CACHE }) : caches.match(request);
  return (await kept) ?? fetch(request);
}

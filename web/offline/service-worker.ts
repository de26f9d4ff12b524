/// <reference lib="webworker" />
export {};

declare const self: ServiceWorkerGlobalScope;
/** Written in by plugin.ts. */
declare const SITE: { version: string; assets: string[] };

const { scope } = self.registration;
// Copies of the site at other paths of this origin keep caches of their own.
const cachePrefix = `midfea ${scope} `;
const cacheName = cachePrefix + SITE.version;
const assets = new Set(SITE.assets.map((path) => new URL(path, scope).href));
const networkPatienceMs = 3000;

async function cached(url: string): Promise<Response> {
  return (await caches.match(url, { cacheName, ignoreVary: true })) ?? fetch(url);
}

/** The newest page if the network has one soon, so that an update shows on the first visit. */
async function page(request: Request): Promise<Response> {
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, networkPatienceMs));
  const response = await Promise.race([fetch(request).catch(() => undefined), timeout]);
  return response && response.status < 400 ? response : cached(scope);
}

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  const [home] = await Promise.all([fetch(scope, { cache: 'no-cache' }), cache.addAll(assets)]);
  if (!home.ok) throw new Error(`The host answered ${home.status} for ${scope}.`);
  // A copy, because a browser refuses to show a stored page that the host gave by way of a redirect.
  await cache.put(scope, new Response(home.body, home));
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// An update waits for the old version's tabs to close, because they may still ask for its files.
self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (assets.has(url)) event.respondWith(cached(url));
  else if (url === scope || url === `${scope}index.html`) event.respondWith(page(event.request));
});

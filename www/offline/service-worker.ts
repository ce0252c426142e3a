// Keeps one whole version of the page. A new version is fetched beside it and takes over only when no tab
// uses the old one, so nothing changes under a teacher's work. Essays and profiles never pass through here.

/** Each file's address and hash, and a hash of them all. The build fills these in. */
declare const FILES: [url: string, integrity: string][];
declare const VERSION: string;

// TypeScript cannot load its worker library beside the DOM's.
type LastingEvent = { waitUntil(work: Promise<unknown>): void };
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  oninstall(event: LastingEvent): void;
  onactivate(event: LastingEvent): void;
  onfetch(event: { request: Request; respondWith(response: Promise<Response>): void }): void;
};

const { scope } = self.registration;
/** Copies of the page in other folders of this site have caches of their own. */
const PREFIX = `pivotmark ${scope} `;
const cacheName = PREFIX + VERSION;
const kept = new Set(FILES.map(([url]) => new URL(url, scope).href));

/** Chromium compiles every script that is cached during an install, which delays the first verdict. So types are hidden. */
const HIDDEN_TYPE = "pivotmark-content-type";

function renameHeader(response: Response, from: string, to: string): Response {
  const headers = new Headers(response.headers);
  headers.set(to, headers.get(from) ?? "");
  headers.delete(from);
  return new Response(response.body, { headers });
}

/** Fails as a whole if a file is missing or is of another version, as during an upload to the server. */
async function keepAll(): Promise<void> {
  const responses = await Promise.all(
    FILES.map(([url, integrity]) => fetch(url, { integrity, cache: "no-cache" })),
  );
  const cache = await caches.open(cacheName);
  await Promise.all(
    FILES.map(([url], index) => cache.put(url, renameHeader(responses[index]!, "content-type", HIDDEN_TYPE))),
  );
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.oninstall = (event) => event.waitUntil(keepAll());
self.onactivate = (event) => event.waitUntil(takeOver());
self.onfetch = (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET" || !kept.has(url)) return;
  const cached = caches.match(url, { cacheName, ignoreVary: true });
  event.respondWith(
    cached.then((response) =>
      response ? renameHeader(response, HIDDEN_TYPE, "content-type") : fetch(event.request),
    ),
  );
};

export {};

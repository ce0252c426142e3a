// The one model that this browser was asked to keep. Until then, nothing is stored.

const CACHE = "pivotmark-model";
/** A cache is keyed by web addresses, also in the one-file copy. This one is never asked for. */
const KEY = "https://pivotmark.invalid/model";

export async function keptModel(): Promise<Blob | undefined> {
  return (await caches.match(KEY, { cacheName: CACHE }))?.blob();
}

export async function keepModel(packed: Blob): Promise<void> {
  await (await caches.open(CACHE)).put(KEY, new Response(packed));
}

export async function forgetModel(): Promise<void> {
  await caches.delete(CACHE);
}

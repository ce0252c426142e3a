// The one profile that this browser was asked to remember. Until then, nothing is stored.
import type { Source } from "../session.js";

export interface Remembered {
  name: string;
  /** A locked file stays locked. */
  source: Pick<Source, "profile" | "tokenizer">;
  isProved: boolean;
}

const DATABASE = "pivotmark";
const STORE = "profile";
const KEY = "remembered";

/** Between this page's tabs. It carries no data. */
const changes = new BroadcastChannel(DATABASE);

export function onChangeElsewhere(listener: () => unknown): void {
  changes.addEventListener("message", listener);
}

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** It waits for the commit, since a full disk fails only then. */
async function transact<T>(
  mode: IDBTransactionMode,
  act: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await settled(opening);
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export async function recall(): Promise<Remembered | undefined> {
  // Opening the database would create it.
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return undefined;
  return transact("readonly", (store) => store.get(KEY));
}

export async function remember({
  name,
  source: { profile, tokenizer },
  isProved,
}: Remembered): Promise<Remembered> {
  const kept = { name, source: { profile, tokenizer }, isProved };
  await transact("readwrite", (store) => store.put(kept, KEY));
  changes.postMessage(null);
  return kept;
}

export async function forget(): Promise<void> {
  await settled(indexedDB.deleteDatabase(DATABASE));
  changes.postMessage(null);
}

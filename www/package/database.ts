import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';
import { attempt } from './attempt.ts';

// The version of the database's layout. Each gallery file inside it has a version of its own.
const VERSION = 1;
const STORE = 'gallery';

/** Where formats 1 and 2 kept everybody. The first change moves them into parts. */
export const WHOLE = 'file';

/** A gallery file, or nothing for one with nobody in it. */
export type GalleryBytes = Uint8Array | undefined;

/** Files by the number of their part. */
export type Parts = Map<number | typeof WHOLE, GalleryBytes>;

type Store = Pick<IDBPObjectStore, 'getAllKeys' | 'get'>;

export function readGallery(name: string): Promise<Parts> {
  return withDatabase(
    name,
    () => false,
    (database) => read(database.transaction(STORE).store),
  );
}

/**
 * Changes some parts in one transaction, so that no other tab's change is overwritten. `change` gives
 * the parts to write.
 */
export function updateGallery(
  name: string,
  wanted: unknown[],
  change: (stored: Parts) => Parts,
): Promise<Parts> {
  const isNeeded = () => [...change(new Map()).values()].some(Boolean);
  return withDatabase(name, isNeeded, async (database) => {
    const { store, done } = database.transaction(STORE, 'readwrite', { durability: 'strict' });
    const write = async () => {
      const changed = change(await read(store, wanted));
      await Promise.all(
        Array.from(changed, ([key, file]) => (file ? store.put(file, key) : store.delete(key))),
      );
      return changed;
    };
    const [changed] = await Promise.all([write(), done]);
    return changed;
  });
}

async function read(store: Store, wanted?: unknown[]): Promise<Parts> {
  const all = (await store.getAllKeys()) as (number | typeof WHOLE)[];
  const keys = all.filter((key) => !wanted || all.includes(WHOLE) || wanted.includes(key));
  return new Map(await Promise.all(keys.map(async (key) => [key, await store.get(key)] as const)));
}

/** Uses the database. One that is missing is created only if it `isNeeded`. */
async function withDatabase(
  name: string,
  isNeeded: () => boolean,
  use: (database: IDBPDatabase) => Promise<Parts>,
): Promise<Parts> {
  const exists = (await indexedDB.databases()).some((database) => database.name === name);
  if (!exists && !isNeeded()) return new Map();
  let declined = false;
  const database = await openDB(name, VERSION, {
    // An erasure may have come in between, and must not be followed by an empty database.
    upgrade(created, _from, _to, creation) {
      declined = !attempt(isNeeded);
      if (!declined) return void created.createObjectStore(STORE);
      creation.done.catch(() => {});
      creation.abort();
    },
  }).catch((error) => {
    if (!declined || isNeeded()) throw error;
  });
  // An open connection would block another tab's deletion, and the back/forward cache.
  return database ? use(database).finally(() => database.close()) : new Map();
}

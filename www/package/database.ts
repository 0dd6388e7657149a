import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';
import { attempt } from './attempt.ts';
import { inTime, WHOLE_JOB_SECONDS } from './patience.ts';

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
    (database) => inTime(read(database.transaction(STORE).store), WHOLE_JOB_SECONDS),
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
    const transaction = database.transaction(STORE, 'readwrite', { durability: 'strict' });
    const { store, done } = transaction;
    const write = async () => {
      const changed = change(await read(store, wanted));
      await Promise.all(
        Array.from(changed, ([key, file]) => (file ? store.put(file, key) : store.delete(key))),
      );
      return changed;
    };
    try {
      return (await inTime(Promise.all([write(), done]), WHOLE_JOB_SECONDS))[0];
    } catch (error) {
      // What is reported as not saved must not be saved later.
      attempt(() => transaction.abort());
      throw error;
    }
  });
}

async function read(store: Store, wanted?: unknown[]): Promise<Parts> {
  const all = (await inTime(store.getAllKeys())) as (number | typeof WHOLE)[];
  const keys = all.filter((key) => !wanted || all.includes(WHOLE) || wanted.includes(key));
  return new Map(await Promise.all(keys.map(async (key) => [key, await store.get(key)] as const)));
}

/** Uses the database. One that is missing is created only if it `isNeeded`. */
async function withDatabase(
  name: string,
  isNeeded: () => boolean,
  use: (database: IDBPDatabase) => Promise<Parts>,
): Promise<Parts> {
  const exists = (await inTime(indexedDB.databases())).some((database) => database.name === name);
  if (!exists && !isNeeded()) return new Map();
  let [declined, abandoned] = [false, false];
  const opening = openDB(name, VERSION, {
    // An erasure may have come in between, and must not be followed by an empty database.
    upgrade(created, _from, _to, creation) {
      declined = abandoned || !attempt(isNeeded);
      if (!declined) return void created.createObjectStore(STORE);
      creation.done.catch(() => {});
      creation.abort();
    },
  });
  try {
    return await use(await inTime(opening));
  } catch (error) {
    if (!declined || isNeeded()) throw error;
    return new Map();
  } finally {
    abandoned = true;
    // An open connection would block another tab's deletion, and the back/forward cache.
    opening.then(
      (database) => database.close(),
      () => {},
    );
  }
}

import { type IDBPDatabase, openDB } from 'idb';
import { attempt } from './attempt.ts';

// The version of the database's layout. The gallery file inside it has a version of its own.
const VERSION = 1;
const STORE = 'gallery';
const KEY = 'file';

/** A gallery file, or nothing for an empty gallery. */
export type GalleryBytes = Uint8Array | undefined;

export function readGallery(name: string): Promise<GalleryBytes> {
  return withDatabase(
    name,
    () => false,
    (database) => database.get(STORE, KEY),
  );
}

/** Changes the gallery in one transaction, so that no other tab's change is overwritten. */
export function updateGallery(
  name: string,
  change: (stored: GalleryBytes) => GalleryBytes,
): Promise<GalleryBytes> {
  const isNeeded = () => change(undefined) !== undefined;
  return withDatabase(name, isNeeded, async (database) => {
    const { store, done } = database.transaction(STORE, 'readwrite', { durability: 'strict' });
    const write = async () => {
      const changed = change(await store.get(KEY));
      await (changed ? store.put(changed, KEY) : store.delete(KEY));
      return changed;
    };
    const [changed] = await Promise.all([write(), done]);
    return changed;
  });
}

/** Uses the database. One that is missing is created only if it `isNeeded`. */
async function withDatabase(
  name: string,
  isNeeded: () => boolean,
  use: (database: IDBPDatabase) => Promise<GalleryBytes>,
): Promise<GalleryBytes> {
  const exists = (await indexedDB.databases()).some((database) => database.name === name);
  if (!exists && !isNeeded()) return undefined;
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
  return database ? use(database).finally(() => database.close()) : undefined;
}

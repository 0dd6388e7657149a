import { deleteDB, type IDBPDatabase, openDB } from 'idb';

// The version of the database's layout. The gallery file inside it has a version of its own.
const VERSION = 1;
const STORE = 'gallery';
const KEY = 'file';

/** A gallery file, or nothing for an empty gallery. */
export type GalleryBytes = Uint8Array | undefined;

/** Reads the gallery without creating the database, as opening it would. */
export async function readGallery(name: string): Promise<GalleryBytes> {
  return (await exists(name))
    ? withDatabase(name, (database) => database.get(STORE, KEY))
    : undefined;
}

/** Changes the gallery in one transaction, so that no other tab's change is overwritten. */
export async function updateGallery(
  name: string,
  change: (stored: GalleryBytes) => GalleryBytes,
): Promise<GalleryBytes> {
  if (!(await exists(name)) && !change(undefined)) return undefined;
  return withDatabase(name, async (database) => {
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

/** Removes the whole database. */
export function deleteGallery(name: string): Promise<void> {
  return deleteDB(name);
}

async function exists(name: string): Promise<boolean> {
  return (await indexedDB.databases()).some((database) => database.name === name);
}

// An open connection would block another tab's deletion, and the back/forward cache.
async function withDatabase<T>(name: string, use: (database: IDBPDatabase) => Promise<T>) {
  const database = await openDB(name, VERSION, {
    upgrade: (created) => created.createObjectStore(STORE),
  });
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

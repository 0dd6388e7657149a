// A store is a name under which a site's gallery, consent token and carried session are kept.
import { type Check, options, refuse } from './arguments.ts';
import { dropCarried } from './carry.ts';
import { deleteToken } from './consent.ts';
import { messageOf } from './message.ts';
import { tell } from './news.ts';
import { inTime } from './patience.ts';
import type { SaveResult } from './types.ts';

/** Outside a browser there is nowhere to store anything. */
export const defaultStore = () => 'indexedDB' in globalThis && 'cursorprint';

export const storeName: Check<string | false> = (name, value) =>
  value === false || (value && typeof value === 'string')
    ? (value as string | false)
    : refuse(name, 'a name, or false');

/** The store that the arguments of the static `forget()` mean. A slip must not mean the default. */
export function storeToErase(given: unknown[]): string | false {
  if (given.length === 0) return defaultStore();
  const [first = null] = given;
  options(first, { store: storeName });
  const { store } = { store: defaultStore(), ...(first as object) };
  return storeName('store', store);
}

/** Stops everybody who uses the store, and deletes all that it holds. */
export function erase(store: string | false): Promise<SaveResult> {
  const job = (store: string) => {
    deleteToken(store);
    dropCarried(store);
    const deleted = new Promise((resolve, reject) => {
      const request = indexedDB.deleteDatabase(store);
      request.onsuccess = resolve;
      request.onerror = () => reject(request.error);
    });
    tell(store, 'erased');
    return inTime(deleted.finally(() => tell(store, 'changed')));
  };
  return saving(store, job, store ? 'The gallery could not be erased' : undefined);
}

/** Runs a job on storage, whose failure is a result and no error. */
export async function saving(
  store: string | false,
  job: (store: string) => Promise<unknown>,
  failure = 'Nothing was saved',
): Promise<SaveResult> {
  try {
    if (store === false) throw new Error('storage is turned off');
    await job(store);
    return { saved: true };
  } catch (error) {
    return { saved: false, reason: `${failure}: ${messageOf(error)}` };
  }
}

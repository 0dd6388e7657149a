// A random token that start() writes and forget() deletes. A page that was away and heard no news
// learns of an erasure by finding its token gone, even if somebody has agreed again since.
import { attempt } from './attempt.ts';

const key = (store: string) => `${store}:consent`;

export function readToken(store: string): string | undefined {
  return attempt(() => localStorage.getItem(key(store))) ?? undefined;
}

/** The store's token, which is written if there is none. */
export function grantToken(store: string): string | undefined {
  if (!readToken(store)) attempt(() => localStorage.setItem(key(store), `${Math.random()}`));
  return readToken(store);
}

export function deleteToken(store: string): void {
  attempt(() => localStorage.removeItem(key(store)));
}

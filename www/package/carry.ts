// What one page hands to the next of the same tab.
import { attempt } from './attempt.ts';
import { readToken } from './consent.ts';

// Long enough for a page to load. A session left for longer may belong to somebody who has since
// walked away.
const KEEPS_MS = 60_000;

const key = (store: string) => `${store}:session`;

export function leaveCarried(store: string, token: string, sums: Uint8Array): void {
  const chars = Array.from(sums, (byte) => String.fromCharCode(byte)).join('');
  attempt(() => sessionStorage.setItem(key(store), `${Date.now()} ${btoa(chars)} ${token}`));
}

/** What the last page left. If it is stale, or its consent was withdrawn since, it is removed. */
export function carried(store: string): { sums: Uint8Array; ageMs: number } | undefined {
  const found = attempt(() => {
    const [leftAt, sums = '', token] = sessionStorage.getItem(key(store))?.split(' ') ?? [];
    const ageMs = Math.abs(Date.now() - Number(leftAt));
    if (!(ageMs < KEEPS_MS && token === readToken(store))) return undefined;
    return { sums: Uint8Array.from(atob(sums), (char) => char.charCodeAt(0)), ageMs };
  });
  if (!found) dropCarried(store);
  return found;
}

export function dropCarried(store: string): void {
  attempt(() => sessionStorage.removeItem(key(store)));
}

/** A prerendered page runs while the last is still in use, and is handed nothing until it is shown. */
export async function untilShown(): Promise<void> {
  if (!Object(globalThis.document).prerendering) return;
  await new Promise((shown) => document.addEventListener('prerenderingchange', shown));
}

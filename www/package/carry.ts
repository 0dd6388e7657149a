import type { Engine } from '#embed';

// Long enough for a page to load. A session left for longer may belong to somebody who has since
// walked away, or who withdrew their consent in another tab.
const KEEPS_MS = 60_000;

/** Takes over the session that this tab's last page left, and leaves it for the next. */
export function carry(engine: Engine, store: string, signal: AbortSignal): void {
  const take = () => {
    const sums = carried(store);
    dropCarried(store);
    if (sums)
      attempt(() => engine.resume(Uint8Array.from(atob(sums), (char) => char.charCodeAt(0))));
  };
  const leave = () =>
    attempt(() => {
      const chars = Array.from(engine.suspend(), (byte) => String.fromCharCode(byte));
      sessionStorage.setItem(key(store), `${Date.now()} ${btoa(chars.join(''))}`);
    });

  take();
  addEventListener('pagehide', leave, { signal });
  addEventListener('pageshow', take, { signal });
}

/** The sums that the last page left, in base 64. Stale ones are removed. */
export function carried(store: string): string | undefined {
  const [leftAt, sums] = attempt(() => sessionStorage.getItem(key(store)))?.split(' ') ?? [];
  if (Date.now() - Number(leftAt) < KEEPS_MS) return sums;
  dropCarried(store);
  return undefined;
}

export function dropCarried(store: string): void {
  attempt(() => sessionStorage.removeItem(key(store)));
}

function key(store: string): string {
  return `${store}:session`;
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    // Storage is blocked or full, or holds another version's session: the page starts afresh.
    return undefined;
  }
}

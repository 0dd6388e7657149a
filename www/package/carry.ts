import type { Engine } from '#embed';

/** Takes over the session that this tab's last page left, and leaves it for the next. */
export function carry(engine: Engine, store: string, signal: AbortSignal): void {
  const take = () =>
    attempt(() => {
      const saved = sessionStorage.getItem(key(store));
      sessionStorage.removeItem(key(store));
      if (saved) engine.resume(Uint8Array.from(atob(saved), (letter) => letter.charCodeAt(0)));
    });
  const leave = () =>
    attempt(() => {
      const letters = Array.from(engine.suspend(), (byte) => String.fromCharCode(byte));
      sessionStorage.setItem(key(store), btoa(letters.join('')));
    });

  take();
  addEventListener('pagehide', leave, { signal });
  addEventListener('pageshow', take, { signal });
}

export function isCarried(store: string): boolean {
  return attempt(() => sessionStorage.getItem(key(store)) !== null) ?? false;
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

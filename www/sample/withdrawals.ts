// Consents that were withdrawn in this browser, and that the server has yet to hear of. Every tab
// and every later page sees them, stays off, and sends them.
import { call } from './api.ts';

const PREFIX = 'small-plot-shop:withdrawn:';

/** For a browser whose storage is blocked or full. */
const inThisPage = new Set<string>();

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function unsentWithdrawals(): string[] {
  const keys = withStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
  return [...new Set([...inThisPage, ...keys.map((key) => key.slice(PREFIX.length))])];
}

export function noteWithdrawal(consent: string): void {
  inThisPage.add(consent);
  withStorage((storage) => storage.setItem(PREFIX + consent, ''));
}

export async function sendWithdrawals(): Promise<void> {
  for (const consent of unsentWithdrawals()) {
    await call('withdraw', { consent });
    inThisPage.delete(consent);
    withStorage((storage) => storage.removeItem(PREFIX + consent));
  }
}

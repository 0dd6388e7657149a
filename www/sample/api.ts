import type { Calls } from './protocol.ts';

const NO_ANSWER = 'The shop does not answer. Please try again in a moment.';
const NO_SERVER = 'This copy of the site has no server, so it has no accounts and takes no orders.';
/** What a host of static files says to a POST. */
const STATIC_HOST = [404, 405, 501];
const PATIENCE_MS = 10_000;
const LONGEST_WAIT_MS = 30_000;

/** The server has answered, and said no. After any other error, it may or may not have acted. */
export class Refused extends Error {}

/** Calls the site's own server, `as` an account if need be. Rejects with words for the visitor. */
export async function call<K extends keyof Calls>(
  name: K,
  body: Calls[K][0],
  as?: string,
): Promise<Calls[K][1]> {
  const response = await fetch(`api/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...body, as }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => Promise.reject(new Error(NO_ANSWER)));
  const answer = await response.json().catch(() => {
    throw new Error(STATIC_HOST.includes(response.status) ? NO_SERVER : NO_ANSWER);
  });
  if (response.ok) return answer;
  throw new (response.status < 500 ? Refused : Error)(answer?.error ?? NO_ANSWER);
}

/** Resolves when it is time to try again: later after each failure, or once the network is back. */
export function backOff(failures: number): Promise<unknown> {
  const signal = AbortSignal.timeout(Math.min(500 * 2 ** failures, LONGEST_WAIT_MS));
  return new Promise((resolve) => {
    signal.addEventListener('abort', resolve);
    addEventListener('online', resolve, { signal });
  });
}

import type { AccountCalls, Calls } from './protocol.ts';

const NO_SERVER =
  'The shop’s server does not answer. Accounts and orders need it: run ./build.sh serve.';
const LONGEST_WAIT_MS = 30_000;

/** The server has answered, and said no. After any other error, it may or may not have acted. */
export class Refused extends Error {}

/** Calls the site's own server. Rejects with words for the visitor. */
export async function call<K extends keyof Calls>(
  name: K,
  body: Calls[K][0],
): Promise<Calls[K][1]> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const [response, answer] = await fetch(`api/${name}`, { ...request, body: JSON.stringify(body) })
    .then(async (response) => [response, await response.json()] as const)
    .catch(() => Promise.reject(new Error(NO_SERVER)));
  if (response.ok) return answer;
  throw new (response.status < 500 ? Refused : Error)(answer?.error ?? NO_SERVER);
}

/** Calls for one account, and is refused if the cookie is another's. */
export function callAs<K extends keyof AccountCalls>(
  as: string | undefined,
  name: K,
  body: Calls[K][0],
): Promise<Calls[K][1]> {
  return call(name, { ...body, as });
}

/** Resolves when it is time to try again: later after each failure, or once the network is back. */
export function backOff(failures: number): Promise<unknown> {
  const signal = AbortSignal.timeout(Math.min(500 * 2 ** failures, LONGEST_WAIT_MS));
  return new Promise((resolve) => {
    signal.addEventListener('abort', resolve);
    addEventListener('online', resolve, { signal });
  });
}

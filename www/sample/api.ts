import type { Calls } from './protocol.ts';

const NO_SERVER =
  'The shop’s server does not answer. Accounts and orders need it: run ./build.sh serve.';

/** Calls the site's own server. Rejects with words for the visitor. */
export async function call<K extends keyof Calls>(
  name: K,
  body: Calls[K][0],
): Promise<Calls[K][1]> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const [response, answer] = await fetch(`api/${name}`, { ...request, body: JSON.stringify(body) })
    .then(async (response) => [response, await response.json()] as const)
    .catch(() => Promise.reject(new Error(NO_SERVER)));
  if (!response.ok) throw new Error(answer?.error ?? NO_SERVER);
  return answer;
}

import type { IncomingMessage, RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';

// A sample is up to 15 kB, and a third more in base 64.
const MAX_BODY_BYTES = 32_000;

/** A refusal, with words for the visitor. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Call {
  body: Record<string, unknown>;
  /** The session's cookie, or an empty string. */
  token: string;
  setToken(token: string): void;
}

/** Answers `POST /NAME` with the JSON that the handler of that name gives. */
export function jsonApi(handlers: Record<string, (call: Call) => unknown>): RequestListener {
  return async (request, response) => {
    const answer = (status: number, value: unknown) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
        .end(JSON.stringify(value ?? null));
    // A site on HTTPS would add `Secure`.
    const setToken = (token: string) =>
      response.setHeader(
        'set-cookie',
        `plot=${token}; HttpOnly; SameSite=Strict${token ? '' : '; Max-Age=0'}`,
      );
    try {
      const name = request.url?.slice(1) ?? '';
      const handler = Object.hasOwn(handlers, name) && handlers[name];
      if (!handler) throw new Problem(404, 'There is no such call.');
      const token = request.headers.cookie?.match(/(?:^|; )plot=(\w+)/)?.[1] ?? '';
      answer(200, await handler({ body: await bodyOf(request), token, setToken }));
    } catch (error) {
      if (error instanceof Problem) return void answer(error.status, { error: error.message });
      console.error(error);
      answer(500, { error: 'Something went wrong at the shop. Please try again.' });
    }
  };
}

async function bodyOf(request: IncomingMessage): Promise<Call['body']> {
  const { 'content-type': type, 'content-length': length } = request.headers;
  // Another site's page cannot send this type without a preflight, which nothing here allows.
  if (request.method !== 'POST' || type?.split(';')[0] !== 'application/json') {
    throw new Problem(415, 'Send a POST of application/json.');
  }
  if (!(Number(length) <= MAX_BODY_BYTES)) {
    throw new Problem(413, `Send a Content-Length of at most ${MAX_BODY_BYTES} bytes.`);
  }
  return Object(
    await json(request).catch(() => {
      throw new Problem(400, 'The request is not JSON.');
    }),
  );
}

/** A field of the request that must be text of some length. */
export function field(name: string, value: unknown, least = 0, most = MAX_BODY_BYTES): string {
  if (typeof value === 'string' && value.length >= least && value.length <= most) return value;
  throw new Problem(400, `The ${name} must have ${least} to ${most} characters.`);
}

// `cursorprint guard` as a process, and simulated people's samples to send it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { TestContext } from 'node:test';
import { CLI } from '../../../scripts/paths.ts';
import { sampleOf } from '../package/in-node.ts';
import { simulated } from '../support/data.ts';

export const TOKEN = 'only-for-these-tests';

export const [first, later] = await Promise.all([
  sampleOf(simulated(0, 'long').events),
  sampleOf(simulated(0, 'short').events),
]);

export type Service = Awaited<ReturnType<typeof startService>>;

/** Runs a service on a free port until the test ends. */
export async function startService(test: TestContext, database: string, ...flags: string[]) {
  const args = ['guard', '--json', '--listen', '127.0.0.1:0', '--database', database, ...flags];
  const child = spawn(CLI, args, { env: { CURSORPRINT_TOKEN: TOKEN } });
  const ended = once(child, 'exit');
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  test.after(() => stop('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!value) await ended.then(() => assert.fail(log));
  const origin: string = JSON.parse(value).address;

  const send = (method: string, path: string, body?: Uint8Array) =>
    fetch(origin + path, {
      method,
      headers: { authorization: `Bearer ${TOKEN}` },
      body: body && new Uint8Array(body),
    });
  async function call(method: string, path: string, body?: Uint8Array) {
    const response = await send(method, path, body);
    assert.equal(response.status, 200, await response.clone().text());
    return response.json();
  }
  const check = (account: string, signIn: string, sample?: Uint8Array) =>
    call('POST', `/accounts/${account}/check?signIn=${signIn}&action=order&against=remote`, sample);
  async function enrol(account: string, sample = first) {
    await call('PUT', `/accounts/${account}`);
    await check(account, 'enrolling', sample);
    return call('POST', `/accounts/${account}/proven?signIn=enrolling&action=order`);
  }
  return { origin, send, call, check, enrol, stop, log: () => log };
}

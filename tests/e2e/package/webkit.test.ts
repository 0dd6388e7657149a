// A smoke test in Safari's engine. Debian has it as webkit2gtk-driver, which also needs xvfb.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import which from 'which';
import { PATIENCE_MS } from '../../../scripts/browsers.ts';
import { serve } from '../../../scripts/server.ts';
import { simulated } from '../support/data.ts';
import { BASE } from '../support/site.ts';
import { HOST } from './host.ts';

const missing = ['WebKitWebDriver', 'xvfb-run'].find(
  (name) => !which.sync(name, { nothrow: true }),
);

async function until(holds: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, 'WebKit did not get ready');
    await setTimeout(200);
  }
}

test('WebKit observes, enrols, recognises after a reload, and forgets', {
  skip: missing && `${missing} is not on the path`,
}, async (t) => {
  const [server, spare] = await Promise.all([serve(HOST), serve({})]);
  await spare.close();
  const flags = ['--auto-servernum', 'WebKitWebDriver', `--port=${new URL(spare.origin).port}`];
  const driver = spawn('xvfb-run', flags, { detached: true, stdio: 'ignore' });
  t.after(() => process.kill(-Number(driver.pid)) && server.close());

  async function command(path: string, body: object) {
    const request = { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(spare.origin + path, request);
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  }
  const isUp = () => fetch(`${spare.origin}/status`).then(Boolean, () => false);
  await until(isUp);
  const { sessionId, capabilities } = await command('/session', { capabilities: {} });
  t.diagnostic(`WebKitGTK ${capabilities.browserVersion}`);
  const session = (path: string, body: object) => command(`/session/${sessionId}/${path}`, body);
  const run = (code: string, ...args: unknown[]) =>
    session('execute/sync', {
      script: `return (async (events) => { ${code} })(...arguments)`,
      args,
    });
  const arrive = async () => {
    await session('url', { url: server.origin + BASE });
    // The driver can answer before the page's module has run.
    await until(() => run("return 'Cursorprint' in window"));
    await run('window.cp = await Cursorprint.load({ record: true }); cp.start();');
  };

  await arrive();
  const actions = [
    { type: 'pointerMove', x: 30, y: 40 },
    { type: 'pointerDown', button: 0 },
    { type: 'pointerUp', button: 0 },
  ];
  await session('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  assert.match(await run('return cp.recordingCsv()'), /Move,30,40.*Left,Pressed.*Left,Released/s);
  const enrolment = "cp.push(events); return (await cp.enrol('a')).saved";
  assert.equal(await run(enrolment, simulated(0, 'long').events), true);

  await arrive();
  const ranking = 'cp.push(events); return cp.verdict().candidates[0].user';
  assert.equal(await run(ranking, simulated(0, 'short').events), 'a');
  const erasure = 'await cp.forget(); return [await indexedDB.databases(), localStorage.length]';
  assert.deepEqual(await run(erasure), [[], 0]);
});

// The docs' Flask app, with samples from the collector in a browser. The people are simulated.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { PACKAGE } from '../../scripts/paths.ts';
import { SITE_MODEL } from '../e2e/package/in-node.ts';
import { launchChromium } from '../e2e/support/browser.ts';
import { beginning, simulated, temporaryFolder } from '../e2e/support/data.ts';
import { snippet } from '../e2e/support/docs.ts';

// What the docs leave to the site: a model of its simulated people, signing in, and a server.
const SITE = `
from werkzeug.serving import make_server

matcher = cursorprint.Matcher.load(${JSON.stringify(SITE_MODEL)})

@app.get("/sign-in")
def sign_in():
    session.update(user="ada", second_proof="code" in request.args)
    return "<!doctype html><title>Shop</title>"

server = make_server("127.0.0.1", 0, app, threaded=True)
print(server.port, flush=True)
server.serve_forever()
`;

test('the Flask app accepts the owner, and asks a replay and a stranger again', async (t) => {
  const cwd = temporaryFolder();
  cpSync(PACKAGE, join(cwd, 'static'), { recursive: true });
  const app = spawn('python', ['-c', snippet('docs/python.md', 'A Flask app') + SITE], {
    cwd,
    env: { ...process.env, FLASK_SECRET_KEY: 'only for this test' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(() => app.kill());
  const { value: port } = await createInterface(app.stdout)[Symbol.asyncIterator]().next();
  assert.ok(port, 'the app did not start');
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();

  const send = (address: string, events: CursorEvent[], span: string) =>
    page.evaluate(`import('/static/collect.js').then(async ({ Collector }) => {
      const collector = await Collector.load();
      collector.push(${JSON.stringify(events)});
      const body = collector.sample({ span: '${span}' });
      return (await fetch('${address}', { method: 'POST', body })).json();
    })`);
  const [first, later] = [simulated(0, 'long').events, simulated(0, 'short').events];

  await page.goto(`http://127.0.0.1:${port}/sign-in`);
  assert.deepEqual(await send('/check', later, 'recent'), { ask_again: true });
  assert.deepEqual(await send('/enrol', first, 'session'), { reason: 'no-second-proof' });
  await page.goto(`http://127.0.0.1:${port}/sign-in?code`);
  const refusal = await send('/enrol', beginning(first, 2), 'session');
  assert.deepEqual(refusal, { reason: 'too-little-movement' });
  assert.deepEqual(await send('/enrol', first, 'session'), { seconds_needed: 0 });

  const answers = [];
  for (const events of [later, later, simulated(1, 'short').events]) {
    answers.push(await send('/check', events, 'recent'));
  }
  const junk = "fetch('/check', { method: 'POST', body: 'junk' }).then((it) => it.json())";
  answers.push(await page.evaluate(junk));
  assert.deepEqual(
    answers,
    [false, true, true, true].map((ask_again) => ({ ask_again })),
  );
});

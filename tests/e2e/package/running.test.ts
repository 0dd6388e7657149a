// A running instance: what it hears and tells, and what it costs the page that embeds it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { beginning, cli, cliFeatures, simulated, temporaryFile } from '../support/data.ts';
import { assertSameFeatures, pageListeners, storedNames } from '../support/inspect.ts';
import { replay } from '../support/replay.ts';
import { useSite } from '../support/site.ts';
import { HOST, prepare } from './host.ts';

const site = useSite(HOST);

test('live input keeps its places and times, and the command line agrees on its CSV', async (t) => {
  const events = beginning(simulated(1, 'short').events, 15);
  const { page } = await site.visit(t);
  await prepare(page, { record: true });
  // On a busy machine, Chromium now and then stamps an event a millisecond or more from its due.
  await page.evaluate(`cp.start(); stamps = [];
    onpointermove = onpointerdown = onpointerup = (event) => stamps.push(event.timeStamp)`);
  await replay(page, events);
  const stamps = await page.evaluate<number[]>('stamps.map((it) => Math.round(it - stamps[0]))');
  const timed = events.map((it, at) => ({ ...it, time: Math.max(...stamps.slice(0, at + 1)) }));
  const expected = timed.map((event) => ({ ...event, width: 1920 }));
  assert.deepEqual(await page.evaluate('cp.recording()'), expected);

  await page.mouse.move(-5, -5);
  await page.mouse.click(700, 500);
  const file = temporaryFile('live.csv', await page.evaluate('cp.recordingCsv()'));
  for (const set of ['paper', 'full'])
    assertSameFeatures(await page.evaluate(`cp.features('${set}')`), cliFeatures(file, set));
  const [theirs] = JSON.parse(cli('identify', file, '--json')).candidates;
  const [ours] = await page.evaluate(() => cp.verdict({ span: 'session' }).candidates);
  assert.equal(ours?.user, theirs.user);
  assert.ok(Math.abs(Number(ours?.probability) - theirs.probability) < 1e-3);
});

test('the verdict event follows pushed and live movement, and rests with the mouse', async (t) => {
  const { page } = await site.visit(t);
  await page.clock.install();
  await prepare(page);
  await page.evaluate(`heard = []; cp.addEventListener('verdict', ({ detail }) => heard.push(detail));
    cp.start(); move()`);
  assert.deepEqual(
    await page.evaluate('heard.splice(0).pop()'),
    await page.evaluate('cp.verdict()'),
  );
  await page.mouse.move(10, 10);
  await page.clock.runFor(5000);
  assert.equal(await page.evaluate('heard.length'), 1);
});

test('before start() nothing listens, and a hundred cycles leave nothing behind', async (t) => {
  const { page } = await site.visit(t);
  const before = await pageListeners(page);
  await prepare(page, { acrossPages: true });
  await page.mouse.move(10, 10);
  assert.deepEqual(await pageListeners(page), before);
  assert.equal(await page.evaluate(() => cp.progress().events), 0);

  await page.evaluate(`added = []; const add = addEventListener;
    addEventListener = (...call) => add(...call) ?? added.push([call[0], call[2]]);
    cp.start(); cp.start()`);
  const added = await page.evaluate("added.filter(([type]) => type === 'pointermove')");
  assert.deepEqual(added, [['pointermove', { capture: true, passive: true }]]);
  await page.evaluate('for (let cycle = 0; cycle < 100; cycle++) cp.start(), cp.stop()');
  assert.deepEqual(await pageListeners(page), before);
  await page.reload();
  assert.deepEqual(await storedNames(page), ['localStorage:cursorprint:consent']);
});

test('wasm memory after a million events is what it was after ten thousand', async (t) => {
  const { page } = await site.visit(t);
  await page.evaluate(`const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...call) => (window.made = await instantiate(...call)); 0`);
  await prepare(page);
  const memoryAfter = (count: number) =>
    page.evaluate(`while (cp.progress().events < ${count}) move();
      cp.verdict(); made.instance.exports.memory.buffer.byteLength`);
  assert.equal(await memoryAfter(10_000), await memoryAfter(1_000_000));
});

test("no order of calls, even from the host's handlers, throws or leaves a listener", async (t) => {
  const { page } = await site.visit(t);
  const before = await pageListeners(page);
  await prepare(page, { record: true, acrossPages: true });
  const host = await page.evaluateHandle(() => {
    const calls = [
      () => cp.start(),
      () => cp.start(),
      () => cp.stop(),
      () => cp.reset(),
      move,
      () => cp.push([]),
      () => [cp.features(), cp.verdict(), cp.traits(), cp.exposure(), cp.recordingCsv()],
      () => cp.enrol('a').catch((refusal) => refusal.reason ?? Promise.reject(refusal)),
      () => cp.exportGallery().then((file) => cp.importGallery(file)),
      () => cp.forget('a'),
      () => cp.forget(),
    ];
    const host = { made: 0, done: new AbortController() };
    let seed = 1;
    const callAny = () => {
      seed = (seed * 48271) % 2147483647;
      host.made += 1;
      calls[seed % calls.length]?.();
    };
    const { signal } = host.done;
    cp.addEventListener('verdict', callAny, { signal });
    cp.addEventListener('verification', callAny, { signal });
    addEventListener('pointermove', callAny, { signal, capture: true });
    addEventListener('pointermove', callAny, { signal });
    return host;
  });
  await page.mouse.move(900, 700, { steps: 200 });
  assert.ok((await host.evaluate(({ made }) => made)) >= 400);
  await host.evaluate(({ done }) => [done.abort(), cp.stop()]);
  await page.evaluate(() => cp.people());
  assert.deepEqual(await pageListeners(page), before);
});

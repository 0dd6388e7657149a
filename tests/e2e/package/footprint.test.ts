// What the script costs the page that embeds it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { simulated } from '../support/data.ts';
import { pageListeners, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { HOST, load } from './host.ts';

const site = useSite(HOST);
const { events } = simulated(0, 'short');

test('before start() nothing listens, and a hundred cycles leave nothing behind', async (t) => {
  const { page } = await site.visit(t);
  const before = await pageListeners(page);
  await load(page, { acrossPages: true });
  await page.mouse.move(10, 10);
  assert.deepEqual(await pageListeners(page), before);
  assert.equal(await page.evaluate(() => cp.progress().events), 0);

  await page.evaluate(() => [cp.start(), cp.start()]);
  const running = await pageListeners(page);
  assert.equal(running.filter((type) => type === 'pointermove').length, 1);
  await page.evaluate(() => {
    for (let cycle = 0; cycle < 100; cycle++) {
      cp.start();
      cp.stop();
    }
  });
  assert.deepEqual(await pageListeners(page), before);
  await page.reload();
  assert.deepEqual(await storedNames(page), ['localStorage:cursorprint:consent']);
});

test('wasm memory after a million events is what it was after ten thousand', async (t) => {
  const { page } = await site.visit(t);
  const [early, late, counted] = await page.evaluate(async (events) => {
    const { instantiate } = WebAssembly;
    let memory: WebAssembly.Memory | undefined;
    WebAssembly.instantiate = (async (bytes: BufferSource, imports: WebAssembly.Imports) => {
      const made = await instantiate(bytes, imports);
      memory = made.instance.exports.memory as WebAssembly.Memory;
      return made;
    }) as typeof instantiate;
    const cp = await Cursorprint.load();

    const memoryAfter = (count: number) => {
      const lap = (at: number) => Math.floor(at / events.length) * 100_000;
      cp.push(
        Array.from({ length: count }, (_, at) => {
          const event = events[at % events.length] as (typeof events)[number];
          return { ...event, time: event.time + lap(at) };
        }),
      );
      cp.verdict();
      return memory?.buffer.byteLength;
    };
    return [memoryAfter(10_000), memoryAfter(990_000), cp.progress().events];
  }, events);
  t.diagnostic(`${early} bytes, then ${late}`);
  assert.ok(early && Number(counted) >= 1_000_000);
  assert.equal(late, early);
});

test("no order of calls, even from the host's handlers, throws or leaves a listener", async (t) => {
  const { page, errors } = await site.visit(t);
  const before = await pageListeners(page);
  await load(page, { record: true, acrossPages: true });
  const host = await page.evaluateHandle((events) => {
    const calls = [
      () => cp.start(),
      () => cp.start(),
      () => cp.stop(),
      () => cp.reset(),
      () => cp.push(events),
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
  }, events);
  await page.mouse.move(900, 700, { steps: 200 });
  assert.ok((await host.evaluate(({ made }) => made)) >= 400);
  await host.evaluate(({ done }) => [done.abort(), cp.stop()]);
  await page.evaluate(() => cp.people());
  assert.deepEqual(errors, []);
  assert.deepEqual(await pageListeners(page), before);
});

// A shipped listener against an empty one: the whole package's, or with `collector`, that entry's.
//
// Trusted input arrives once a frame, which is too slow to time. So a recording is sent once as
// trusted input, and the same event objects, with their real timestamps, are dispatched again by
// script. That clears `isTrusted`, so this page alone gets a script that reads it and goes on.
import assert from 'node:assert/strict';
import { load } from '../../tests/e2e/package/host.ts';
import { replay } from '../../tests/e2e/support/replay.ts';
import { BASE } from '../../tests/e2e/support/site.ts';
import { inChromium, minute, OURS, print } from './harness.ts';

const ROUNDS = 41;
const PASSES = 5;
const job = process.argv[2] ?? 'listener';

await inChromium(async (page) => {
  await page.route(/package\/(cursorprint|collect)\.js$/, async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/(\w+\.isTrusted)/g, '($1!==null)');
    await route.fulfill({ response, body });
  });
  await page.reload();
  const captured = await page.evaluateHandle(() => {
    const captured = { events: [] as Event[], done: new AbortController() };
    for (const type of ['pointermove', 'pointerdown', 'pointerup']) {
      addEventListener(type, (event) => captured.events.push(event), captured.done);
    }
    return captured;
  });
  if (job === 'collector') {
    await page.evaluate(`import('${BASE}package/collect.js').then(async ({ Collector }) => {
      globalThis.cp = await Collector.load({ store: false });
    })`);
  } else {
    await load(page, { store: false });
  }
  const { source, events } = minute();
  await replay(page, events);

  const { ours, empty, counted, sent, seconds } = await captured.evaluate(
    ({ events, done }, [rounds = 0, passes = 0]) => {
      done.abort();
      const time = () => {
        const start = performance.now();
        for (let pass = 0; pass < passes; pass++) {
          cp.reset();
          for (const event of events) document.body.dispatchEvent(event);
        }
        return (performance.now() - start) / 1000 / passes / events.length;
      };
      const [ours, empty] = [[] as number[], [] as number[]];
      const nothing = () => {};
      for (let round = 0; round <= rounds; round++) {
        const listening = new AbortController();
        const options = { capture: true, passive: true, signal: listening.signal };
        for (const type of new Set(events.map(({ type }) => type))) {
          addEventListener(type, nothing, options);
        }
        empty.push(time());
        listening.abort();
        cp.start();
        ours.push(time());
        if (round < rounds) cp.stop();
      }
      const { events: counted, seconds } = cp.progress();
      // The first round warms both up.
      return { ours: ours.slice(1), empty: empty.slice(1), counted, sent: events.length, seconds };
    },
    [ROUNDS, PASSES],
  );
  assert.deepEqual([sent, counted], [events.length, events.length]);
  assert.ok(seconds > 30, 'the events lost their timestamps');
  const note = `per dispatch, ${source}; all ${counted} events counted`;
  print({ job, who: OURS, seconds: ours, note });
  print({ job, who: 'an empty listener', seconds: empty });
});

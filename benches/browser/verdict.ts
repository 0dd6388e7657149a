// A whole verdict with the shipped model, from the call to its result as an object.
import assert from 'node:assert/strict';
import { load, play } from '../../tests/e2e/package/host.ts';
import { inChromium, minute, OURS, print } from './harness.ts';

await inChromium(async (page) => {
  const { source, events } = minute();
  await load(page, { store: false });
  await play(page, events);
  assert.equal(await page.evaluate(() => cp.verdict().candidates.length), 5);

  const rounds = await page.evaluate(() =>
    Array.from({ length: 11 }, () => {
      const calls = 500;
      const start = performance.now();
      for (let call = 0; call < calls; call++) cp.verdict();
      return (performance.now() - start) / 1000 / calls;
    }),
  );
  print({ job: 'verdict', who: OURS, seconds: rounds.slice(1), note: `after ${source}` });
  print({ job: 'verdict', who: 'a 60 Hz frame', seconds: [1 / 60] });
});

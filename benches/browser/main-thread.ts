// The main thread's whole time for a minute of real movement, beside rrweb's recorder. The pages
// get the same trusted input at its own pace, so timers fire as they would for a visitor.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { ROOT } from '../../scripts/paths.ts';
import { newVisit } from '../../tests/e2e/support/browser.ts';
import { replay } from '../../tests/e2e/support/replay.ts';
import { BASE } from '../../tests/e2e/support/site.ts';
import { inChromium, minute, OURS, print } from './harness.ts';

const ROUNDS = 2;
// Inert, or the recording's clicks would follow its links and drag its pictures.
const CONTENT = `<div inert>${readFileSync(`${ROOT}/www/sample/pages/index.html`, 'utf8')}</div>`;

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(import.meta.resolve('@rrweb/record'))],
  bundle: true,
  minify: true,
  globalName: 'rrweb',
  write: false,
});

/** Each loads, and leaves two functions: one that starts, and one that makes a request's body. */
const SIDES = {
  bare: 'globalThis.steps = [() => {}, () => {}]',
  [OURS]: `import('${BASE}package/collect.js').then(async ({ Collector }) => {
    const collector = await Collector.load({ acrossPages: true });
    globalThis.steps = [() => collector.start(), () => collector.sample()];
  })`,
  rrweb: `${outputFiles[0]?.text}; const events = [];
    globalThis.steps = [() => rrweb.record({ emit: (it) => events.push(it) }), () => JSON.stringify(events)]`,
};

const { source, events } = minute();

/** The processor time of all of a page's tasks, and its longest run of script, in seconds. */
async function spend(page: Page, side: string): Promise<[number, number]> {
  await page.evaluate((content) => document.body.insertAdjacentHTML('beforeend', content), CONTENT);
  await page.evaluate(side);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const tasks = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN;
  };
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ['devtools.timeline'] });
  const before = await tasks();
  await page.evaluate('new Promise((done) => setTimeout(() => done(void steps[0]())))');
  await replay(page, events, undefined, true);
  await page.evaluate('new Promise((done) => setTimeout(() => done(void steps[1]())))');
  const seconds = (await tasks()) - before;
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing()));
  const runs = (traceEvents as { name: string; tdur?: number }[])
    .filter(({ name }) => ['EventDispatch', 'TimerFire'].includes(name))
    .map(({ tdur = 0 }) => tdur / 1e6);
  return [seconds, Math.max(...runs)];
}

await inChromium(async (first) => {
  const browser = first.context().browser();
  const spent: Record<string, [number, number][]> = { bare: [], [OURS]: [], rrweb: [] };
  for (let round = 0; round < ROUNDS && browser; round++) {
    for (const [who, side] of Object.entries(SIDES)) {
      const { page } = await newVisit(browser);
      await page.goto(first.url());
      spent[who]?.push(await spend(page, side));
      await page.context().close();
    }
  }
  const { bare = [], ...sides } = spent;
  for (const [who, rounds] of Object.entries(sides)) {
    const seconds = rounds.map(([own], round) => own - (bare[round]?.[0] ?? 0));
    const longest = (1000 * Math.max(...rounds.map(([, task]) => task))).toFixed(1);
    const floor = bare.map(([own]) => (1000 * own).toFixed(0)).join(', ');
    const note = `${who}'s longest task ${longest} ms; ${source}, less a bare page's ${floor} ms`;
    print({ job: 'main-thread', who, seconds, note });
  }
});

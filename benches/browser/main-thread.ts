// The main thread's whole time for a minute of real movement, beside rrweb's recorder. The pages
// get the same trusted input at its own pace, so timers fire as they would for a visitor.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { ROOT } from '../../scripts/paths.ts';
import { newVisit } from '../../tests/e2e/support/browser.ts';
import { replay } from '../../tests/e2e/support/replay.ts';
import { BASE } from '../../tests/e2e/support/site.ts';
import { inChromium, minute, OURS, print } from './harness.ts';

const ROUNDS = 5;
const JOBS = { 'main-thread': 'TaskDuration', 'main-scripts': 'ScriptDuration' };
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

async function visit(page: Page, atItsPace: boolean): Promise<void> {
  await page.evaluate('new Promise((done) => setTimeout(() => done(void steps[0]())))');
  await replay(page, events, undefined, atItsPace);
  await page.evaluate('new Promise((done) => setTimeout(() => done(void steps[1]())))');
}

/** The processor time of all of the page's tasks, and of its scripts alone, in seconds. */
async function spend(page: Page): Promise<number[]> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const soFar = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return Object.values(JOBS).map((wanted) =>
      Number(metrics.find((it) => it.name === wanted)?.value),
    );
  };
  const before = await soFar();
  await visit(page, true);
  return (await soFar()).map((seconds, job) => seconds - Number(before[job]));
}

/** Its longest run of script. This takes a visit of its own, because tracing slows every call. */
async function longestTask(page: Page): Promise<number> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ['devtools.timeline'] });
  await visit(page, false);
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing()));
  const runs = (traceEvents as { name: string; tdur?: number }[])
    .filter(({ name }) => ['EventDispatch', 'TimerFire'].includes(name))
    .map(({ tdur = 0 }) => tdur / 1e6);
  return Math.max(...runs);
}

await inChromium(async (first) => {
  const browser = first.context().browser() ?? assert.fail('the browser has gone');
  async function measure<T>(side: string, figure: (page: Page) => Promise<T>) {
    const { page } = await newVisit(browser);
    await page.goto(first.url());
    await page.evaluate(
      (content) => document.body.insertAdjacentHTML('beforeend', content),
      CONTENT,
    );
    await page.evaluate(side);
    return figure(page).finally(() => page.context().close());
  }
  // The sides of a round run at once, so that whatever else the machine does weighs on them alike.
  const rounds: number[][][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(await Promise.all(Object.values(SIDES).map((side) => measure(side, spend))));
  }
  for (const [place, [who, side]] of [...Object.entries(SIDES).entries()].slice(1)) {
    const longest = (1000 * (await measure(side, longestTask))).toFixed(1);
    const floor = rounds.map(([bare]) => (1000 * Number(bare?.[0])).toFixed(0)).join(', ');
    const note = `the longest task of ${who} ${longest} ms; ${source}, less a bare page's ${floor} ms`;
    for (const [at, job] of Object.keys(JOBS).entries()) {
      const seconds = rounds.map((round) => Number(round[place]?.[at]) - Number(round[0]?.[at]));
      print({ job, who, seconds, ...(at === 0 && { note }) });
    }
  }
});

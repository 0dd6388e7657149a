// Every call of `cursorprint`, in Chromium with its storage, and the `verification` event.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { CursorEvent } from 'cursorprint';
import type { Page } from 'playwright-core';
import { load } from '../../tests/e2e/package/host.ts';
import { stretches } from '../../tests/e2e/support/data.ts';
import { inChromium, OURS, print } from '../browser/harness.ts';
import { FOLDER, printRows, type Row, SIZES, session, timed as timing } from './inputs.ts';

declare const timed: typeof timing;
declare const gallery: Uint8Array;
declare const memory: WebAssembly.Memory;

const KEEP_MEMORY = `for (const name of ['instantiate', 'instantiateStreaming']) {
  const own = WebAssembly[name];
  WebAssembly[name] = async (...given) => {
    const made = await own(...given);
    globalThis.memory = (made.instance ?? made).exports.memory;
    return made;
  };
}`;

async function open(page: Page, people: number, record = false): Promise<void> {
  await page.evaluate(() => Cursorprint.forget());
  await page.reload();
  await page.evaluate(`${KEEP_MEMORY}; globalThis.timed = ${timing}; 0`);
  await page.evaluate(`fetch('/inputs/${people}.cpg').then(async (response) => {
    globalThis.gallery = await response.bytes();
  })`);
  await load(page, { record });
}

async function calls(json: string[]): Promise<Row[]> {
  const [events = [], minute = []]: CursorEvent[][] = json.map((it) => JSON.parse(it));
  const play = (own: CursorEvent[]) => [cp.reset(), cp.push(own)];
  const enrol = () => cp.enrol('new', { replace: true });
  const afresh = () => [play(minute), enrol()][1];
  const [owner, erase] = ['simulated-01', () => cp.forget()];
  const rows: Row[] = [
    ['importGallery', 'people', true, await timed(() => cp.importGallery(gallery), erase)],
    ['people', 'people', true, await timed(() => cp.people())],
    ['enrol', 'people', false, await timed(enrol, () => play(minute))],
    ['forget(name)', 'people', false, await timed(() => cp.forget('new'), afresh)],
    ['exportGallery', 'people', true, await timed(() => cp.exportGallery())],
    ['push', 'minutes', true, await timed(() => play(events))],
    ['progress', 'minutes', false, await timed(() => cp.progress())],
    ['sample', 'minutes', false, await timed(() => cp.sample({ span: 'session' }))],
    ['features', 'minutes', false, await timed(() => cp.features())],
    ['traits', 'minutes', false, await timed(() => cp.traits())],
    ['exposure', 'minutes', false, await timed(() => cp.exposure())],
    ['recording', 'minutes', true, await timed(() => cp.recording())],
    ['recordingCsv', 'minutes', true, await timed(() => cp.recordingCsv())],
    ['verify', 'people', false, await timed(() => cp.verify(owner))],
    ['start, stop', 'people', false, await timed(() => [cp.start(), cp.stop()])],
  ];
  const start = performance.now();
  cp.verdict();
  rows.push(
    ['verdict, the first', 'people', true, (performance.now() - start) / 1000],
    ['verdict', 'people', true, await timed(() => cp.verdict())],
  );
  const again = async () => [await cp.enrol(owner, { replace: true }), play(minute)];
  const taught = () => [play(events), again()][1];
  rows.push(['update', 'people', false, await timed(() => cp.update(owner), taught)]);
  const fill = () => cp.importGallery(gallery);
  rows.push(
    ['forget()', 'people', true, await timed(erase, fill)],
    ['load', 'people', true, await fill().then(() => timed(() => Cursorprint.load()))],
  );
  return rows;
}

/** Each round is a minute, pushed a quarter of a second at a time, as the page's timer sees it. */
async function secondsOfListening(json: string): Promise<number[]> {
  const ticks: CursorEvent[][] = JSON.parse(json);
  cp.addEventListener('verification', () => {});
  await cp.importGallery(gallery);
  const [, ...rounds] = Array.from({ length: 6 }, () => {
    cp.reset();
    const start = performance.now();
    for (const tick of ticks) cp.push(tick);
    return (performance.now() - start) / 1000 / 60;
  });
  return rounds;
}

await inChromium(
  async (page) => {
    await printRows('Page', async (size) => {
      await open(page, SIZES.people[size], true);
      return page.evaluate(calls, [SIZES.minutes[size], 1].map(session).map(toJson));
    });
    for (const people of [3, 300, 10_000]) {
      await open(page, people);
      const seconds = await page.evaluate(secondsOfListening, toJson(stretches(session(1), 0.25)));
      const [used, size] = [
        await page.evaluate(() => memory.buffer.byteLength),
        statSync(join(FOLDER, `${people}.cpg`)).size,
      ].map((bytes) => (bytes / 1e6).toFixed(1));
      const note = `${used} MB of wasm memory for a gallery of ${size} MB`;
      print({ job: `listening-${people}`, who: people === 3 ? '3 people' : OURS, seconds, note });
    }
  },
  { '/inputs/': FOLDER },
);

function toJson(value: unknown): string {
  return JSON.stringify(value);
}

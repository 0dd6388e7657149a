// Every call of `cursorprint`, in Chromium with its storage.
import type { CursorEvent } from 'cursorprint';
import type { Page } from 'playwright-core';
import { load } from '../../tests/e2e/package/host.ts';
import { inChromium } from '../browser/harness.ts';
import { FOLDER, printRows, type Row, SIZES, session, timed as timing } from './inputs.ts';

declare const timed: typeof timing;
declare const gallery: Uint8Array;

async function open(page: Page, people: number): Promise<void> {
  await page.evaluate(() => Cursorprint.forget());
  await page.reload();
  await page.evaluate(`globalThis.timed = ${timing}; 0`);
  await page.evaluate(`fetch('/inputs/${people}.cpg').then(async (response) => {
    globalThis.gallery = await response.bytes();
  })`);
  await load(page, { record: true });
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

await inChromium(
  async (page) => {
    await printRows('Page', async (size) => {
      await open(page, SIZES.people[size]);
      return page.evaluate(calls, [SIZES.minutes[size], 1].map(session).map(toJson));
    });
  },
  { '/inputs/': FOLDER },
);

function toJson(value: unknown): string {
  return JSON.stringify(value);
}

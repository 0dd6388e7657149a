// The page and the command line agree, and read each other's files.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import type { Page } from 'playwright-core';
import {
  beginning,
  cli,
  cliFeatures,
  dataPath,
  needsData,
  readRecording,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import { assertSameFeatures } from '../support/inspect.ts';
import { delivered, replay } from '../support/replay.ts';
import { useSite } from '../support/site.ts';
import { enrolledNames, HOST, load, play } from './host.ts';

const site = useSite(HOST);

async function assertAgreement(page: Page, file: string): Promise<void> {
  for (const set of ['paper', 'full'] as const) {
    const features = await page.evaluate((set) => cp.features(set), set);
    assertSameFeatures(features, cliFeatures(file, set));
  }
  const [expected] = JSON.parse(cli('identify', file, '--json')).candidates;
  const [first] = await page.evaluate(() => cp.verdict({ span: 'session' }).candidates);
  assert.equal(first?.user, expected.user);
  assert.ok(Math.abs(Number(first?.probability) - expected.probability) < 1e-3);
}

async function started(t: TestContext): Promise<Page> {
  const { page } = await site.visit(t);
  await load(page, { record: true });
  await page.evaluate(() => cp.start());
  return page;
}

test('a real recording that is pushed gives what its file gives', needsData(), async (t) => {
  const file = dataPath('sapimouse/user2/session_1min.csv');
  const page = await started(t);
  await play(page, readRecording(file));
  await assertAgreement(page, file);
});

test('live input keeps its gaps and places, and its CSV gives the same results', async (t) => {
  const events = beginning(simulated(1, 'short').events, 15);
  const page = await started(t);
  const got = await delivered(page, events, () => replay(page, events));
  assert.deepEqual(
    await page.evaluate(() => cp.recording()),
    got.map((event) => ({ ...event, width: 1920 })),
  );

  await page.mouse.move(-5, -5);
  await page.mouse.click(700, 500);
  const file = join(temporaryFolder(), 'live.csv');
  writeFileSync(file, await page.evaluate(() => cp.recordingCsv()));
  await assertAgreement(page, file);
});

test('galleries pass both ways', async (t) => {
  const [first, second] = [simulated(0, 'long'), simulated(1, 'long')];
  const file = join(temporaryFolder(), 'people.cpg');
  const { page } = await site.visit(t);
  await load(page);
  await play(page, first.events);
  await page.evaluate((name) => cp.enrol(name), first.user);
  writeFileSync(file, await page.evaluate(() => cp.exportGallery()));
  await page.evaluate(() => cp.forget());

  cli('enrol', second.file, '--user', second.user, '-o', file);
  const saved = await page.evaluate(
    (bytes) => cp.importGallery(bytes),
    new Uint8Array(readFileSync(file)),
  );
  assert.equal(saved.saved, true);
  assert.deepEqual(await enrolledNames(page), [first.user, second.user]);
});

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { SITE } from '../../../scripts/paths.ts';
import {
  cli,
  dataPath,
  needsData,
  readRecording,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import { fits, replay } from '../support/replay.ts';
import { BASE, useSite } from '../support/site.ts';
import { HOST, load, play } from './host.ts';

const folder = temporaryFolder();
const site = useSite({
  ...HOST,
  [`${BASE}fitted/`]: folder,
  [`${BASE}simulated/`]: join(SITE, 'simulated'),
});

test(
  'an unseen person is recognised after a reload, and another is not',
  needsData(),
  async (t) => {
    for (let person = 1; person <= 72; person++) {
      const file = `user${person}/session_3min.csv`;
      cpSync(dataPath(`sapimouse/${file}`), join(folder, 'known', file));
    }
    cli('train', join(folder, 'known'), '-o', join(folder, 'model.cpm'));

    // The two unseen people who are quickest to replay, so that no result chose them.
    const [owner, other] = Array.from({ length: 24 }, (_, at) =>
      ['1min', '3min'].map((length) =>
        readRecording(dataPath(`sapimouse/user${73 + at}/session_${length}.csv`)),
      ),
    )
      .filter((sessions) => sessions.every((events) => fits(events)))
      .sort((a, b) => a.flat().length - b.flat().length);

    const { page } = await site.visit(t);
    const comeBack = async (events = [] as Parameters<typeof replay>[1]) => {
      await page.reload();
      await load(page, { model: 'fitted/model.cpm' });
      await page.evaluate(() => cp.start());
      await replay(page, events);
      return page.evaluate(() => [cp.verdict().decision, cp.verdict({ span: 'session' }).decision]);
    };
    await comeBack(owner?.[1]);
    await page.evaluate(() => cp.enrol('owner'));
    assert.deepEqual(await comeBack(owner?.[0]), ['owner', 'owner']);
    assert.equal(await page.evaluate(() => cp.verify('owner').decision), 'accept');
    assert.deepEqual(await comeBack(other?.[0]), [null, null]);
    assert.notEqual(await page.evaluate(() => cp.verify('owner').decision), 'accept');
  },
);

test('the verdict follows a change of person in mid-session (simulated people)', async (t) => {
  const [first, second] = [simulated(0, 'long'), simulated(1, 'short')];
  const { page } = await site.visit(t);
  await load(page, { model: 'simulated/model.cpm' });
  await play(page, first.events);
  assert.equal(await page.evaluate(() => cp.verdict().candidates[0]?.user), first.user);
  await page.evaluate((events) => cp.push(events), second.events);
  assert.equal(await page.evaluate(() => cp.verdict().candidates[0]?.user), second.user);
  const decision = await page.evaluate((name) => cp.verify(name).decision, first.user);
  assert.notEqual(decision, 'accept');
});

test('an enrolment survives a change of model (simulated people)', async (t) => {
  const { page } = await site.visit(t);
  await load(page, { model: 'simulated/model.cpm' });
  await play(page, simulated(2, 'long').events);
  await page.evaluate(() => cp.enrol('regular'));

  await page.reload();
  await load(page);
  await play(page, simulated(2, 'short').events);
  assert.equal(await page.evaluate(() => cp.verdict().candidates[0]?.user), 'regular');
});

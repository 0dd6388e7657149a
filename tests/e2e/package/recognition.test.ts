import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { SITE } from '../../../scripts/paths.ts';
import { simulated } from '../support/data.ts';
import { BASE, useSite } from '../support/site.ts';
import { HOST, load, play } from './host.ts';

const site = useSite({ ...HOST, [`${BASE}simulated/`]: join(SITE, 'simulated') });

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

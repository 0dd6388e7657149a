import assert from 'node:assert/strict';
import { test } from 'node:test';
import { beginning, simulated } from '../support/data.ts';
import { having } from './in-node.ts';

test('the verdict follows a change of person in mid-session (simulated people)', async () => {
  const [first, second] = [simulated(0, 'long'), simulated(1, 'long')];
  const cursorprint = await having(first.events);
  assert.equal(cursorprint.verdict().candidates[0]?.user, first.user);
  cursorprint.push(beginning(second.events, 20));
  assert.notEqual(cursorprint.verify(first.user).decision, 'accept');
  assert.notEqual(cursorprint.verdict().decision, first.user);
  cursorprint.push(second.events);
  assert.equal(cursorprint.verdict().candidates[0]?.user, second.user);
});

test('an enrolment survives a change of model (simulated people)', async () => {
  const before = await having(simulated(2, 'long').events);
  await before.enrol('regular');

  const after = await having(simulated(2, 'short').events, {});
  await after.importGallery(await before.exportGallery());
  assert.equal(after.verdict().candidates[0]?.user, 'regular');
});

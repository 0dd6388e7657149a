import assert from 'node:assert/strict';
import { test } from 'node:test';
import { simulated } from '../support/data.ts';
import { having } from './in-node.ts';

test('an enrolment survives a change of model (simulated people)', async () => {
  const before = await having(simulated(2, 'long').events);
  await before.enrol('regular');

  const after = await having(simulated(2, 'short').events, {});
  await after.importGallery(await before.exportGallery());
  assert.equal(after.verdict().candidates[0]?.user, 'regular');
});

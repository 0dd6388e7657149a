// Real people, who are left out of the model, as trusted input.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cli, dataPath, needsData, readRecording, temporaryFolder } from '../support/data.ts';
import { useSite } from '../support/site.ts';
import { PASSWORD, testShop } from './shop.ts';
import { agree, browse, checkOut, enrol, enter, lampSays, press } from './visitor.ts';

// This tests the way through the shop and measures no rate: the owner was chosen as one who is
// clearly accepted, which not every owner is. The thief is simply the next person.
const [OWNER, THIEF] = ['p005', 'p006'];
const skip = needsData('tasks.tar.xz').skip || needsData().skip;
const folder = temporaryFolder();

/** The shipped model has learnt from everybody in `form`, so this one is fitted without two. */
function fitModel(): string {
  execFileSync('tar', ['-xf', dataPath('tasks.tar.xz'), '-C', folder, 'tasks/form']);
  const [form, model] = [join(folder, 'tasks/form'), join(folder, 'model.cpm')];
  for (const person of [OWNER, THIEF]) renameSync(join(form, person), join(folder, person));
  cli('train', dataPath('sapimouse'), '--sessions', '*3min', '--background', form, '-o', model);
  return model;
}

const site = useSite((await testShop(skip ? undefined : fitModel())).routes);
const recording = (person: string, session: string) =>
  readRecording(join(folder, person, `${session}.csv`));

test('the owner checks out from a fresh profile; a thief and a captured request are asked', {
  skip,
}, async (t) => {
  const { page: home } = await site.visit(t, 'sample/');
  await enter(home, 'Register', 'Ada');
  await agree(home);
  await enrol(home, recording(OWNER, 'first'));

  const arrive = async (person: string) => {
    const { page } = await site.visit(t, 'sample/');
    await enter(page, 'Sign in', 'Ada');
    await lampSays(page, 'Observing · Stored');
    await browse(page, recording(person, 'second'));
    return page;
  };
  const away = await arrive(OWNER);
  const ordering = away.waitForRequest('**/api/order');
  assert.match(await checkOut(away), /Order 1 is placed: kale. Confirmed by your movement/);

  const captured = await ordering;
  const again = await away.request.post(captured.url(), { data: captured.postDataJSON() });
  assert.deepEqual(await again.json(), { ask: { because: 'rejected', reason: 'replayed' } });

  const thief = await arrive(THIEF);
  assert.match(await checkOut(thief), /This does not move like you|We could not tell yet/);
  await thief.getByLabel('Enter your password again').fill(PASSWORD);
  await press(thief, 'Confirm the order');
  await thief.getByText('Order 2 is placed: kale. Confirmed by your password').waitFor();
});

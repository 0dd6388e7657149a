import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import evaluations from '../../../models/defences.json';
import { DEFENCES } from '../../../www/demo/protect/defences.ts';
import { cli, simulated, temporaryFolder } from '../support/data.ts';
import { useSite } from '../support/site.ts';
import { button, chooseRecording, ready, saved } from './page.ts';

const site = useSite();

function cliDefended(file: string, defence: string, seed: number): string {
  const folder = temporaryFolder();
  cli('defend', file, '--defence', defence, '--seed', String(seed), '-o', folder);
  const written = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((path) =>
    path.endsWith('.csv'),
  );
  return readFileSync(join(folder, written ?? ''), 'utf8');
}

test('the preview of a recording is what `defend` writes for the seed just typed', async (t) => {
  const { user, file } = simulated(3, 'short');
  const { page, errors } = await site.visit(t, '#protect');
  await chooseRecording(page, 'Simulated', `${user}/session_1min.csv`);
  await page.getByText('Save what the site sees').click();
  await page.getByLabel('Seed').fill('5');

  for (const { name } of DEFENCES) {
    const expected = cliDefended(file, name, 5);
    assert.ok((await saved(page, `${name}.csv`)).text === expected, name);
    const presses = expected
      .split('\n')
      .map((row) => row.split(','))
      .filter(([, , state]) => state === 'Pressed');
    const ending = presses
      .slice(-10)
      .map(([, , , x, y]) => `M${x} ${y}h0`)
      .join('');
    await page
      .locator(`[data-defence="${name}"] .presses[d$="${ending}"]`)
      .waitFor({ state: 'attached' });
  }
  assert.deepEqual(errors, []);
});

test('each defence says what the retrained attacker achieved, and on whom', async (t) => {
  const { page } = await site.visit(t, '#protect');
  assert.deepEqual(
    evaluations.map(({ defence }) => defence),
    ['none', ...DEFENCES.map(({ name }) => name)],
  );
  for (const { defence, retrained } of evaluations.slice(1)) {
    const { correct, probes } = retrained.session;
    const odds = await page.locator(`[data-defence="${defence}"] .tested`).innerText();
    assert.match(odds, new RegExp(`named ${correct} of ${probes} volunteers`));
  }
  await page.locator('.chart svg').getByText('Shield, strong').waitFor();
});

test('the visitor’s own movement is defended as it happens, and can then be replayed', async (t) => {
  const { page, errors } = await site.visit(t, '#protect');
  await ready(page);
  await button(page, 'Try it with your mouse').click();
  const thumbnails = page.locator('.thumbnails li');
  await thumbnails.first().waitFor();
  await page.mouse.move(900, 600, { steps: 20 });
  // A shield shows a rest only once time has passed, with no further event to prompt it.
  const drawn = '.thumbnails .samples[d*="h0"]';
  await page.waitForFunction(
    `document.querySelectorAll('${drawn}').length === ${DEFENCES.length + 1}`,
  );
  await page.keyboard.press('Escape');
  await page.getByRole('radio', { name: 'Your round', checked: true }).waitFor();
  await page.locator('[data-defence="shield"]').waitFor();
  assert.deepEqual(errors, []);
});

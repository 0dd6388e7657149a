// What a visitor does on the demo page, and what they read there.
import { readFileSync } from 'node:fs';
import type { CursorEvent } from 'cursorprint';
import type { Locator, Page } from 'playwright-core';
import { having } from '../package/in-node.ts';
import { cli } from '../support/data.ts';
import { replay } from '../support/replay.ts';

export async function ready(page: Page): Promise<void> {
  await page.locator('body[data-state="ready"]').waitFor();
}

export function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

export function panel(page: Page, name: string): Locator {
  return page.locator(`[data-panel="${name}"]`);
}

/** The label of the one button that is drawn as the main one. */
export function mainButton(page: Page): Promise<string> {
  return page.locator('main .primary').innerText();
}

export async function rememberAs(page: Page, name: string): Promise<void> {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Remember me').click();
}

/** A gallery of one person, made with the shipped model. */
export async function galleryOf(name: string, events: CursorEvent[]): Promise<Uint8Array> {
  const cursorprint = await having(events, {});
  await cursorprint.enrol(name);
  return cursorprint.exportGallery();
}

/** Leaves a gallery in the browser as an earlier visit would have, and comes back. */
export async function storeGallery(page: Page, gallery: Uint8Array): Promise<void> {
  await putInDatabase(page, 'cursorprint', { gallery: [[gallery, 'file']] });
  await page.reload();
  await ready(page);
}

/** Makes a database with these stores, each holding values under their keys. */
export function putInDatabase(
  page: Page,
  name: string,
  stores: Record<string, [value: unknown, key?: string][]>,
): Promise<void> {
  return page.evaluate(
    ([name, stores]) =>
      new Promise<void>((resolve) => {
        const opening = indexedDB.open(name, 1);
        opening.onupgradeneeded = () => {
          for (const [store, entries] of Object.entries(stores)) {
            const created = opening.result.createObjectStore(store, { autoIncrement: true });
            for (const [value, key] of entries) created.put(value, key);
          }
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    [name, stores] as const,
  );
}

/** Starts a round from the keyboard, so that the mouse's first event is a recording's. */
export async function startRound(page: Page, start: string): Promise<void> {
  // The only target is then a drag in the far corner, so that no recorded click ends the round.
  await page.evaluate('Math.random = () => 0.999');
  await button(page, start).and(page.locator(':enabled')).press('Enter');
  await page.getByRole('dialog').waitFor();
}

/** Sends `events` as trusted input, until they run out or the round ends by itself. */
export async function replayInRound(page: Page, events: CursorEvent[]): Promise<void> {
  let isOver = false;
  const end = () => {
    isOver = true;
  };
  // A round that outlasts the events is left to its test, whose end rejects this wait.
  page.getByRole('dialog').waitFor({ state: 'detached' }).then(end, end);
  await replay(page, events, () => isOver);
}

/** Plays a round with `events` as trusted input, and gives the headline. */
export async function playRound(page: Page, start: string, events: CursorEvent[]): Promise<string> {
  await startRound(page, start);
  await replayInRound(page, events);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  return page.locator('h1').innerText();
}

/** Does what the game's current target asks for, and says what that was. */
export async function clearTarget(page: Page): Promise<string> {
  const centre = async (selector: string): Promise<[number, number]> => {
    const box = await page.locator(selector).boundingBox();
    if (!box) throw new Error(`${selector} is not on show`);
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const action = await page.locator('.target').innerText();
  await page.mouse.move(...(await centre('.target')));
  await page.mouse.down({ button: action === 'right-click' ? 'right' : 'left' });
  if (action === 'drag') await page.mouse.move(...(await centre('.dock')), { steps: 2 });
  await page.mouse.up({ button: action === 'right-click' ? 'right' : 'left' });
  if (action === 'double-click') {
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  return action;
}

export async function shownFeatures(
  page: Page,
  set: 'paper' | 'full',
): Promise<Record<string, number | null>> {
  const list = page.locator('details', {
    hasText: set === 'paper' ? /simpler features/ : /features that Cursorprint/,
  });
  if ((await list.getAttribute('open')) === null) await list.locator('summary').click();
  await list.locator('dl').waitFor();
  const rows = await list
    .locator('dl > div')
    .evaluateAll((all) =>
      all.map((row) => [row.querySelector('dt')?.textContent, row.querySelector('data')?.value]),
    );
  return Object.fromEntries(rows.map(([name, value]) => [name, value ? Number(value) : null]));
}

export function shownRanking(page: Page, whose: 'ours' | 'paper' = 'ours'): Promise<string[]> {
  return panel(page, whose)
    .locator('.ranking .name')
    .evaluateAll((names) => names.map(({ dataset }) => dataset.user ?? ''));
}

export function cliRanking(file: string, ...flags: string[]): string[] {
  const { candidates } = JSON.parse(cli('identify', file, '--json', ...flags));
  return candidates.map(({ user }: { user: string }) => user);
}

/** Chooses one of the site's recordings, in Replay or Protect me. */
export async function chooseRecording(
  page: Page,
  source: 'Real people' | 'Simulated',
  path: string,
): Promise<void> {
  await page.getByRole('radio', { name: source }).check();
  await page.getByRole('combobox', { name: 'Recording' }).selectOption(path);
  await page.getByRole('slider').waitFor();
}

export async function saved(page: Page, name: string): Promise<{ file: string; text: string }> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  const file = await download.path();
  return { file, text: readFileSync(file, 'utf8') };
}

/** Whether the browser asks before a reload. If it does, the visitor stays. */
export async function asksBeforeReload(page: Page): Promise<boolean> {
  const asked = new Promise<boolean>((resolve) => {
    page.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(true)));
    page.once('load', () => resolve(false));
  });
  await page.evaluate('setTimeout(() => location.reload())');
  return asked.finally(() => page.removeAllListeners('dialog'));
}

/** Drops a file on the page's margin. */
export async function drop(page: Page, name: string, contents: Buffer | string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
      );
      return transfer;
    },
    [name, Buffer.from(contents).toString('base64')] as const,
  );
  await page.locator('html').dispatchEvent('drop', { dataTransfer });
}

/** Runs the Lab's study, and gives the figures that it offers for download. */
export async function runStudy(page: Page, protocol: string, seed: number) {
  await page.locator(`input[name="protocol"][value="${protocol}"]`).check();
  await page.getByLabel('Seed').fill(String(seed));
  await page.getByRole('button', { name: /evaluate$/i }).click();
  await page.getByText(`protocol with seed ${seed}.`).waitFor();
  return JSON.parse((await saved(page, 'Download its numbers as JSON')).text);
}

/** Gives each of some columns a role, on the screen for reading. */
export async function giveRoles(page: Page, roles: Record<string, string>): Promise<void> {
  for (const [column, label] of Object.entries(roles))
    await page.getByLabel(`Role of ${column}`, { exact: true }).selectOption({ label });
}

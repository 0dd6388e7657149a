// What a visitor does on the demo's pages, and what they read there.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { TestContext } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { zipSync } from 'fflate';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { cli, cliFeatures, temporaryFile } from '../support/data.ts';
import { assertSameFeatures } from '../support/inspect.ts';
import { replay } from '../support/replay.ts';
import { useSite } from '../support/site.ts';

/** Serves the site for the calling file, and gives a way to open it in a new profile. */
export function useDemo() {
  const site = useSite();
  return async (test: TestContext, path = '', options?: BrowserContextOptions) => {
    const visit = await site.visit(test, path, options);
    return { ...visit, demo: new Demo(visit.page), home: site.url() };
  };
}

export class Demo {
  constructor(readonly page: Page) {}

  button = (name: string) => this.page.getByRole('button', { name, exact: true });
  panel = (name: string) => this.page.locator(`[data-panel="${name}"]`);
  follow = (name: string) => this.page.getByRole('link', { name, exact: true }).click();
  shows = (text: string | RegExp) => this.page.getByText(text).first().waitFor();
  roundEnds = () => this.page.getByRole('dialog').waitFor({ state: 'detached' });
  seekEnd = () => this.page.getByRole('slider').press('End');

  async press(...names: string[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  /** Waits until a part of the page, or the panel of that name, holds some text. */
  async says(where: string | Locator, text: string | RegExp): Promise<void> {
    const part = typeof where === 'string' ? this.panel(where) : where;
    await part.filter({ hasText: text }).waitFor();
  }

  alerts = (text: RegExp) => this.says(this.page.getByRole('alert'), text);
  asks = (text: string | RegExp) => this.says(this.page.getByRole('alertdialog'), text);

  async newTab(address = this.page.url()): Promise<Demo> {
    const page = await this.page.context().newPage();
    await page.goto(address);
    return new Demo(page);
  }

  /** Starts a round from the keyboard, so that the mouse's first event is a recording's. */
  async start(button: string, events: CursorEvent[] = []): Promise<void> {
    // The only target is then a drag in the far corner, so that no recorded click ends the round.
    await this.page.evaluate('Math.random = () => 0.999 + performance.now() / 1e10; 0');
    await this.button(button).and(this.page.locator(':enabled')).press('Enter');
    await this.page.getByRole('dialog').waitFor();
    await this.move(events);
  }

  /** Sends trusted input, until it runs out or the round ends by itself. */
  async move(events: CursorEvent[]): Promise<void> {
    let isOver = false;
    const end = () => (isOver = true);
    // A round that outlasts the events is left to its test, whose end rejects this wait.
    this.roundEnds().then(end, end);
    await replay(this.page, events, () => isOver);
  }

  /** Ends the round, and gives the headline. */
  async finish(): Promise<string> {
    await this.page.keyboard.press('Escape');
    await this.roundEnds();
    return this.page.locator('h1').innerText();
  }

  play = (button: string, events: CursorEvent[]) =>
    this.start(button, events).then(() => this.finish());

  async features(set: string): Promise<Record<string, number | null>> {
    const hasText = set === 'paper' ? /simpler features/ : /features that Cursorprint/;
    const list = this.page.locator('details', { hasText });
    if ((await list.getAttribute('open')) === null) await list.locator('summary').click();
    await list.locator('dl').waitFor();
    return list.locator('dl > div').evaluateAll((rows) => {
      const value = (data: HTMLDataElement | null) => data && Number(data.value);
      const pairs = rows.map((it) => [it.firstChild?.textContent, value(it.querySelector('data'))]);
      return Object.fromEntries(pairs);
    });
  }

  ranking(panel = 'ours'): Promise<unknown[]> {
    const names = this.panel(panel).locator('.ranking .name');
    return names.evaluateAll((all) => all.map(({ dataset }) => dataset.user));
  }

  /** Asserts the features and the ranking that the command line gives for a file. */
  async assertShowsFile(file: string, ...flags: string[]): Promise<void> {
    for (const set of ['paper', 'full'])
      assertSameFeatures(await this.features(set), cliFeatures(file, set));
    assert.deepEqual(await this.ranking(), cliRanking(file, ...flags));
  }

  /** Chooses one of the site's recordings, in Replay or Protect me. */
  async choose(source: string, path: string): Promise<void> {
    await this.page.getByRole('radio', { name: source }).check();
    await this.page.getByRole('combobox', { name: 'Recording' }).selectOption(path);
    await this.page.getByRole('slider').waitFor();
  }

  async saved(button: string): Promise<{ file: string; text: string }> {
    const downloading = this.page.waitForEvent('download');
    await this.button(button).and(this.page.locator(':enabled')).press('Enter');
    const download = await downloading;
    const bytes = readFileSync(await download.path());
    return { file: temporaryFile(download.suggestedFilename(), bytes), text: `${bytes}` };
  }

  /** Whether the browser asks before a reload. If it does, the visitor stays. */
  async asksBeforeReload(): Promise<boolean> {
    const asked = new Promise<boolean>((resolve) => {
      this.page.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(true)));
      this.page.once('load', () => resolve(false));
    });
    await this.page.evaluate('setTimeout(() => location.reload())');
    return asked.finally(() => this.page.removeAllListeners('dialog'));
  }

  /** Drops a file on the page's margin. */
  async drop(name: string, contents: Uint8Array | string): Promise<void> {
    await this.page.evaluate(`{
      const text = atob('${Buffer.from(contents).toString('base64')}');
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(text, (it) => it.charCodeAt(0))], '${name}'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }`);
  }

  /** Drops a zip that holds these files of the disk, each at its path. */
  dropZip(name: string, files: Record<string, string>): Promise<void> {
    const entries = Object.entries(files).map(([path, file]) => [path, readFileSync(file)]);
    return this.drop(name, zipSync(Object.fromEntries(entries)));
  }

  async giveRoles(roles: Record<string, string>): Promise<void> {
    for (const [column, label] of Object.entries(roles))
      await this.page.getByLabel(`Role of ${column}`, { exact: true }).selectOption({ label });
  }

  /** Runs the Lab's study, and gives the figures that it offers for download. */
  async study(protocol: string, seed: number) {
    await this.page.locator(`[name=protocol][value=${protocol}]`).check();
    await this.page.getByLabel('Seed').fill(String(seed));
    await this.page.getByRole('button', { name: /evaluate$/i }).click();
    await this.shows(`${protocol} protocol with seed ${seed}.`);
    return JSON.parse((await this.saved('Download its numbers as JSON')).text);
  }
}

export function cliRanking(file: string, ...flags: string[]): string[] {
  const { candidates } = JSON.parse(cli('identify', file, '--json', ...flags));
  return candidates.map(({ user }: { user: string }) => user);
}

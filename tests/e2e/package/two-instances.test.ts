// Random calls in two tabs, against a simple model of what should be stored.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { SITE } from '../../../scripts/paths.ts';
import { dice, simulated, stretches } from '../support/data.ts';
import { storedNames } from '../support/inspect.ts';
import { BASE, useSite } from '../support/site.ts';
import { HOST, load, play } from './host.ts';

/** Each name's sessions, as the numbers of that person's recordings. */
type Stored = Map<string, Set<number>>;

const site = useSite({ ...HOST, [`${BASE}simulated/`]: join(SITE, 'simulated') });
const NAMES = ['<img src=x onerror=alert(1)>', '__proto__', 'Zo\u00eb 日本語 🖱'];
const recordings = NAMES.map((_, person) =>
  stretches(simulated(person, 'long').events, 59).slice(0, 3),
);

const listed = (page: Page) =>
  page.evaluate(async () => (await cp.people()).map(({ name, sessions }) => [name, sessions]));

test('storage holds what the calls add up to', async (t) => {
  const { page: first } = await site.visit(t);
  const tabs = [first, await first.context().newPage()];
  for (const tab of tabs)
    await tab.goto(site.url()).then(() => load(tab, { model: 'simulated/model.cpm' }));

  const roll = dice(1);
  const expected: Stored = new Map();
  const backups: { file: Uint8Array; held: Stored }[] = [];
  const add = (name: string, sessions: Iterable<number>) =>
    expected.set(name, new Set([...(expected.get(name) ?? []), ...sessions]));
  const made = new Set<string>();

  for (let step = 0; step < 100; step++) {
    const [tab, person, session] = [tabs[roll(2)] as Page, roll(3), roll(3)];
    const name = NAMES[person] as string;
    const typed = name.normalize(roll(2) ? 'NFC' : 'NFD');
    const move = (who = person) => play(tab, recordings[who]?.[session] ?? []);
    const calls = {
      async enrol() {
        await move();
        await tab.evaluate((name) => cp.enrol(name), typed);
        add(name, [session]);
      },
      async replace() {
        await move();
        await tab.evaluate((name) => cp.enrol(name, { replace: true }), typed);
        expected.set(name, new Set([session]));
      },
      async intrude() {
        if (!expected.has(name)) return;
        await move((person + 1) % 3);
        await assert.rejects(tab.evaluate((name) => cp.enrol(name), typed));
        assert.equal((await tab.evaluate((name) => cp.update(name), typed)).updated, false);
      },
      async update() {
        await move();
        const updating = tab.evaluate((name) => cp.update(name), typed);
        if (!expected.has(name)) return assert.rejects(updating, /nobody/);
        if ((await updating).updated) add(name, [session]) && made.add('an update');
      },
      async export() {
        const file = await tab.evaluate(() => cp.exportGallery());
        backups.push({ file, held: structuredClone(expected) });
      },
      async import() {
        const backup = backups[roll(backups.length || 1)];
        if (!backup) return;
        await tab.evaluate((file) => cp.importGallery(file), backup.file);
        for (const [name, sessions] of backup.held) add(name, sessions);
      },
      async forgetOne() {
        await tab.evaluate((name) => cp.forget(name), typed);
        expected.delete(name);
      },
      async forgetAll() {
        const told = "void (told = new Promise((done) => cp.addEventListener('forget', done)))";
        for (const each of tabs) await each.evaluate(told);
        await tab.evaluate('cp.forget()');
        for (const each of tabs) await each.evaluate('told.then(() => {})');
        expected.clear();
        assert.deepEqual(await storedNames(tab), []);
      },
    };
    const choices = [...Object.keys(calls), 'enrol', 'enrol', 'update', 'import'];
    const choice = choices[roll(choices.length)] as keyof typeof calls;
    await calls[choice]();
    const people = [...expected].map(([name, { size }]) => [name, size]).sort();
    for (const each of tabs)
      assert.deepEqual(await listed(each), people, `step ${step}: ${choice}`);
  }
  assert.ok(made.has('an update'));
});

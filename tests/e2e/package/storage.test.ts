import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/paths.ts';
import { readRecording } from '../support/data.ts';
import { inBothBrowsers } from './both-browsers.ts';
import { enrol, names, prepare, secondTab, stored, storedFile } from './tabs.ts';

const FORMAT_1 = join(ROOT, 'tests/stored/format-1');

inBothBrowsers((scenario) => {
  scenario(
    'a gallery of format 1 opens, ranks its person first, and can be added to',
    async (page) => {
      const file = readFileSync(join(FORMAT_1, 'gallery.cpg'));
      await storedFile(page, file);
      await prepare(page);
      const [person] = await page.evaluate(() => cp.people());
      assert.deepEqual(
        [person?.name, person?.sessions, person?.firstUsed],
        ['simulated-02', 1, null],
      );
      const [seconds, first] = await page.evaluate(
        (events) => {
          cp.push(events);
          return [
            cp.progress().seconds,
            cp.verdict({ span: 'session' }).candidates[0]?.user,
          ] as const;
        },
        readRecording(join(FORMAT_1, 'recording.csv')),
      );
      assert.equal(first, 'simulated-02');
      assert.ok(Math.abs(seconds - Number(person?.seconds)) < 0.1);
      assert.deepEqual(await storedFile(page), [...file]);

      await enrol(page, 'a');
      assert.deepEqual((await (await secondTab(page)).evaluate(() => cp.people()))[1], person);
    },
  );

  scenario('a stored pair of Unicode forms is one person', async (page) => {
    await storedFile(page, readFileSync(join(ROOT, 'tests/inputs/two-spellings.cpg')));
    await prepare(page);
    const people = await page.evaluate(() => cp.people());
    assert.deepEqual(
      people.map(({ name, sessions }) => [name, sessions]),
      [['Zo\u00eb', 2]],
    );
    await page.evaluate(() => cp.forget('Zoe\u0308'));
    assert.deepEqual(await names(await secondTab(page)), []);
  });

  scenario('persistence is asked for where that shows no prompt, and reported', async (page) => {
    await prepare(page);
    const real = await enrol(page, 'a');
    const persistent = await page.evaluate(() => navigator.storage.persisted());
    assert.deepEqual(real, { saved: true, persistent });
    await page.evaluate('navigator.storage.persist = async () => true');
    const prompts = /firefox/i.test(await page.browser().version());
    assert.deepEqual(await enrol(page, 'b'), { saved: true, persistent: !prompts });
  });

  scenario('two tabs that enrol at once lose nobody', async (page) => {
    await prepare(page);
    const other = await secondTab(page);
    const enrolTen = (tab: typeof page, prefix: string) =>
      tab.evaluate((prefix) => {
        const enrolOne = (digit: string) => {
          cp.reset();
          move();
          return cp.enrol(prefix + digit);
        };
        return Promise.all(Array.from('0123456789', enrolOne));
      }, prefix);
    const results = await Promise.all([enrolTen(page, 'a'), enrolTen(other, 'b')]);
    assert.ok(results.flat().every(({ saved }) => saved));
    assert.equal((await names(page)).length, 20);
    assert.deepEqual(await names(other), await names(page));
  });

  scenario('a person forgotten in one tab is not written back by another', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    const other = await secondTab(page);
    await page.evaluate(() => cp.forget('a'));
    await enrol(other, 'b');
    assert.deepEqual(await names(page), ['b']);
  });

  scenario('without IndexedDB it runs in memory, and says that nothing was saved', async (page) => {
    await page.evaluate(() => {
      IDBFactory.prototype.open = IDBFactory.prototype.databases = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
    });
    await prepare(page);
    const reason = 'Nothing was saved: Access is denied';
    assert.deepEqual(await enrol(page, 'a'), { saved: false, reason });
    assert.deepEqual(await names(page), ['a']);
    await assert.rejects(
      page.evaluate(() => cp.exportGallery()),
      /could not be read: Access is denied/,
    );
  });

  scenario('a database that never answers is given up on', async (page) => {
    await page.evaluate('IDBFactory.prototype.databases = () => new Promise(() => {})');
    await prepare(page);
    const reason = 'Nothing was saved: the database does not answer';
    assert.deepEqual(await enrol(page, 'a'), { saved: false, reason });
    assert.deepEqual(await names(page), ['a']);
  });

  scenario('an erasure that is blocked says so, and happens once it can', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    const connection = await page.evaluateHandle(async () => {
      const opening = indexedDB.open('cursorprint');
      await new Promise((done) => opening.addEventListener('success', done));
      return opening.result;
    });
    const reason = 'The gallery could not be erased: the database does not answer';
    assert.deepEqual(await page.evaluate(() => cp.forget()), { saved: false, reason });
    await prepare(page);
    await connection.evaluate((database) => database.close());
    assert.deepEqual(await page.evaluate(() => cp.forget()), { saved: true });
    assert.deepEqual(await stored(page), []);
  });

  scenario('an enrolment whose transaction failed is saved with the next', async (page) => {
    await prepare(page);
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      // A full disk shows like this: the write is accepted, and then its transaction aborts.
      IDBObjectStore.prototype.put = function (...call) {
        IDBObjectStore.prototype.put = put;
        const request = put.apply(this, call);
        request.addEventListener('success', () => this.transaction.abort());
        return request;
      };
    });
    assert.equal((await enrol(page, 'a')).saved, false);
    assert.equal((await enrol(page, 'b')).saved, true);
    const people = await (await secondTab(page)).evaluate(() => cp.people());
    assert.deepEqual(people.map(({ name, sessions }) => [name, sessions]).sort(), [
      ['a', 1],
      ['b', 1],
    ]);
  });

  scenario(
    'a stored gallery that cannot be read is left untouched, and not exported',
    async (page) => {
      await storedFile(page, [1, 2, 3]);
      await prepare(page);
      assert.equal((await enrol(page, 'b')).saved, false);
      await assert.rejects(
        page.evaluate(() => cp.exportGallery()),
        /could not be read/,
      );
      assert.deepEqual(await storedFile(page), [1, 2, 3]);
    },
  );
});

// The shop's file, from one server to the next.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import sqlite from 'node-sqlite3-wasm';
import { ROOT } from '../../../scripts/paths.ts';
import { openShop } from '../../../www/sample/server/shop.ts';
import { sampleOf } from '../package/in-node.ts';
import { simulated, stretches } from '../support/data.ts';
import { order, register } from './customers.ts';
import { newFile } from './shop.ts';

/** Runs some code on a file's `database`, in a process of its own. */
function inAnotherServer(file: string, code: string) {
  const script = `import { Database } from './www/sample/server/database.ts';
    const database = new Database(${JSON.stringify(file)}); ${code}`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
}

test('it starts after being killed in a transaction, of which nothing is left', async (t) => {
  const file = newFile();
  // The second account is larger than SQLite's cache, and so reaches the disk uncommitted.
  const { signal } = inAnotherServer(
    file,
    `const add = 'INSERT INTO accounts (name, password) VALUES (?, zeroblob(?))';
    database.query(add, 'kept', 1);
    database.transaction(() => {
      database.query(add, 'lost', 20_000_000);
      process.kill(process.pid, 'SIGKILL');
    });`,
  );
  assert.deepEqual([signal, existsSync(`${file}.lock`)], ['SIGKILL', true]);
  const { database, close } = await openShop(file);
  t.after(close);
  assert.deepEqual(database.query('SELECT name FROM accounts'), [{ name: 'kept' }]);
  assert.deepEqual(database.query('PRAGMA integrity_check'), [{ integrity_check: 'ok' }]);
});

test("a running server's lock is not taken for a dead one's", async (t) => {
  const file = newFile();
  t.after((await openShop(file)).close);
  assert.match(inAnotherServer(file, '').stderr, new RegExp(`in use by process ${process.pid}`));
});

test("the first release's file opens, with its customers, consent, templates and orders", async (t) => {
  const file = newFile();
  const released = new sqlite.Database(file);
  released.exec(readFileSync(join(ROOT, 'tests/stored/format-2/shop.sql'), 'utf8'));
  const template = readFileSync(join(ROOT, 'tests/stored/format-2/template.cpt'));
  released.run("INSERT INTO accounts VALUES (1, 'early', x'00', 1, ?)", [template]);
  released.run("INSERT INTO orders VALUES (1, 1, 'kale', 'password')");
  for (const [doubted, token] of ['trusted', 'doubted'].entries()) {
    const hash = createHash('sha256').update(token).digest('hex');
    released.run('INSERT INTO sessions VALUES (?, 1, ?, ?)', [hash, Date.now() + 1e9, doubted]);
  }
  released.close();
  mkdirSync(`${file}.lock`);

  const { accounts, checkout, close } = await openShop(file);
  t.after(close);
  const visitor = accounts.visitor('trusted') ?? assert.fail();
  assert.equal(accounts.visitor('doubted'), undefined);
  assert.deepEqual(checkout.orders(visitor), [
    { number: 1, packets: 'kale', confirmedBy: 'password' },
  ]);
  assert.deepEqual(checkout.order(visitor, 'a', ['pea'], await sampleOf([])), {
    ask: { because: 'too-little-movement', strict: 'absence' },
  });
  accounts.withdraw(visitor.consent ?? assert.fail());
  assert.equal(accounts.named('early')?.template, null);
});

test('calibrating takes eight accounts, and outlasts a restart', async (t) => {
  const file = newFile();
  const shop = await openShop(file);
  for (let person = 0; person < 8; person++) {
    await assert.rejects(shop.model.calibrate(), /Nothing has changed: .*at least 8 accounts/);
    register(shop, `${person}`);
    for (const events of stretches(simulated(person, 'long').events, 60).slice(0, 3)) {
      order(shop, `${person}`, { events, sample: await sampleOf(events) }).giveCode();
    }
  }
  const { before, after } = await shop.model.calibrate();
  shop.close();
  const { model, close } = await openShop(file);
  t.after(close);
  assert.notEqual(after.model, before.model);
  assert.deepEqual([model.isCalibrated, model.measure().model], [true, after.model]);
});

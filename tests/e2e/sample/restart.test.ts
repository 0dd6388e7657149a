// The shop's file, from one server to the next.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Matcher } from 'cursorprint/server';
import sqlite from 'node-sqlite3-wasm';
import { ROOT } from '../../../scripts/paths.ts';
import { openShop } from '../../../www/sample/server/shop.ts';
import { sampleOf } from '../package/in-node.ts';
import { simulated } from '../support/data.ts';
import { newFile, setupsOf } from './shop.ts';

/** Runs some code on a file's `database`, in a process of its own. */
function inAnotherServer(file: string, code: string) {
  const script = `import { Database } from './www/sample/server/database.ts';
    const database = new Database(${JSON.stringify(file)}); ${code}`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
}

test('it starts after being killed in a transaction, of which nothing is left', async (t) => {
  const file = newFile();
  (await openShop(file)).close();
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

  const shop = await openShop(file);
  const { accounts, checkout } = shop;
  t.after(shop.close);
  const visitor = accounts.visitor('trusted') ?? assert.fail();
  assert.equal(accounts.visitor('doubted'), undefined);
  assert.deepEqual(checkout.orders(visitor), [
    { number: 1, packets: 'kale', confirmedBy: 'password' },
  ]);
  assert.equal((await setupsOf(shop, 'early')).length, 1);
  await accounts.withdraw(visitor.consent ?? assert.fail());
  assert.deepEqual(await setupsOf(shop, 'early'), []);
});

test("the second release's file opens, and an order that it held can be confirmed", async (t) => {
  const file = newFile();
  const released = new sqlite.Database(file);
  released.exec(readFileSync(join(ROOT, 'tests/stored/format-3/shop.sql'), 'utf8'));
  const matcher = await Matcher.load();
  const template = matcher.enrol(await sampleOf(simulated(0, 'long').events));
  released.run("INSERT INTO accounts VALUES (1, 'known', x'00', 1, ?, 'consent', 0)", [template]);
  released.run("INSERT INTO accounts VALUES (2, 'new', x'00', 1, NULL, 'another', 3)");
  released.run("INSERT INTO accounts VALUES (3, 'unwilling', x'00', NULL, NULL, NULL, 0)");
  const [hash, endsAt] = [createHash('sha256').update('token').digest('hex'), Date.now() + 1e9];
  released.run('INSERT INTO sessions VALUES (?, 1, ?, 0, 0)', [hash, endsAt]);
  released.run(
    "INSERT INTO heldOrders VALUES (?, 'a', 'pea, kale', 'new-setup', 'large', '123456', ?)",
    [hash, endsAt],
  );
  released.run("INSERT INTO models VALUES ('base', x'00')");
  released.close();

  (await openShop(file)).close();
  const shop = await openShop(file);
  t.after(shop.close);
  const { accounts, checkout, guard } = shop;
  const statuses = await Promise.all(['1', '2', '3'].map((id) => guard.status(id)));
  assert.deepEqual(
    statuses.map(({ asks }) => asks),
    ['first-proof', 'still-learning', 'not-agreed'],
  );
  assert.equal((await setupsOf(shop, 'known'))[0]?.seconds, matcher.inspect(template).seconds);
  const visitor = accounts.visitor('token') ?? assert.fail();
  assert.deepEqual(checkout.held(visitor), {
    id: 'a',
    packets: ['pea', 'kale'],
    ask: { because: 'new-setup', strict: 'large' },
  });
  await checkout.confirm(visitor, 'a', '123456', new Uint8Array());
  await checkout.order(visitor, 'b', ['pea'], await sampleOf(simulated(0, 'short').events));
  assert.deepEqual(
    checkout.orders(visitor).map((it) => it.confirmedBy),
    ['code', 'movement'],
  );

  await accounts.withdraw('consent');
  assert.ok(!readFileSync(file).includes(Buffer.from(template.slice(100, 132))));
});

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
import { newFile, testShop } from './shop.ts';

/** Runs some code on a file's `database`, in a process of its own. */
function inAnotherServer(file: string, code: string) {
  const script = `import { Database } from './www/sample/server/database.ts';
    const database = new Database(${JSON.stringify(file)}); ${code}`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
}

/** A file with the tables of a release. */
function released(format: number) {
  const file = newFile();
  const database = new sqlite.Database(file);
  database.exec(readFileSync(join(ROOT, `tests/stored/format-${format}/shop.sql`), 'utf8'));
  return [file, database] as const;
}

const hashed = (token: string) => createHash('sha256').update(token).digest('hex');
const endsAt = Date.now() + 1e9;

test('it starts after being killed in a transaction, but not beside a running server', async () => {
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
  const { database } = await testShop(undefined, file);
  assert.deepEqual(database.query('SELECT name FROM accounts'), [{ name: 'kept' }]);
  assert.deepEqual(database.query('PRAGMA integrity_check'), [{ integrity_check: 'ok' }]);
  assert.match(inAnotherServer(file, '').stderr, new RegExp(`in use by process ${process.pid}`));
});

test("the first release's file opens, with its customers, consent, templates and orders", async () => {
  const [file, old] = released(2);
  const template = readFileSync(join(ROOT, 'tests/stored/format-2/template.cpt'));
  old.run("INSERT INTO accounts VALUES (1, 'early', x'00', 1, ?)", [template]);
  old.run("INSERT INTO orders VALUES (1, 1, 'kale', 'password')");
  for (const [doubted, token] of ['trusted', 'doubted'].entries())
    old.run('INSERT INTO sessions VALUES (?, 1, ?, ?)', [hashed(token), endsAt, doubted]);
  old.close();
  mkdirSync(`${file}.lock`);

  const { accounts, checkout, setupsOf } = await testShop(undefined, file);
  const visitor = accounts.visitor('trusted') ?? assert.fail();
  assert.equal(accounts.visitor('doubted'), undefined);
  assert.deepEqual(checkout.orders(visitor), [
    { number: 1, packets: 'kale', confirmedBy: 'password' },
  ]);
  assert.equal((await setupsOf('early')).length, 1);
  await accounts.withdraw(visitor.consent ?? assert.fail());
  assert.deepEqual(await setupsOf('early'), []);
});

test("the second release's file opens, and an order that it held can be confirmed", async () => {
  const [file, old] = released(3);
  const matcher = await Matcher.load();
  const template = matcher.enrol(await sampleOf(simulated(0, 'long').events));
  old.run("INSERT INTO accounts VALUES (1, 'known', x'00', 1, ?, 'consent', 0)", [template]);
  old.run("INSERT INTO accounts VALUES (2, 'new', x'00', 1, NULL, 'another', 3)");
  old.run("INSERT INTO accounts VALUES (3, 'unwilling', x'00', NULL, NULL, NULL, 0)");
  old.run('INSERT INTO sessions VALUES (?, 1, ?, 0, 0)', [hashed('token'), endsAt]);
  const held =
    "INSERT INTO heldOrders VALUES (?, 'a', 'pea, kale', 'new-setup', 'large', '123456', ?)";
  old.run(held, [hashed('token'), endsAt]);
  old.run("INSERT INTO models VALUES ('base', x'00')");
  old.close();

  (await openShop(file)).close();
  const { accounts, checkout, guard } = await testShop(undefined, file);
  const asks = await Promise.all(['1', '2', '3'].map(async (id) => (await guard.status(id)).asks));
  assert.deepEqual(asks, ['first-proof', 'still-learning', 'not-agreed']);
  assert.equal((await guard.setups('1'))[0]?.seconds, matcher.inspect(template).seconds);
  const visitor = accounts.visitor('token') ?? assert.fail();
  const ask = { because: 'new-setup', strict: 'large' };
  assert.deepEqual(checkout.held(visitor), { id: 'a', packets: ['pea', 'kale'], ask });
  await checkout.confirm(visitor, 'a', '123456', new Uint8Array());
  await checkout.order(visitor, 'b', ['pea'], await sampleOf(simulated(0, 'short').events));
  assert.equal(`${checkout.orders(visitor).map((it) => it.confirmedBy)}`, 'code,movement');

  await accounts.withdraw('consent');
  assert.ok(!readFileSync(file).includes(Buffer.from(template.slice(100, 132))));
});

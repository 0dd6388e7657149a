// Two services on one database: races, and being killed.
import assert from 'node:assert/strict';
import { describe, type TestContext, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { type Check, Guard, sqlStore } from 'cursorprint/server';
import { dice } from '../support/data.ts';
import { newFile, postgresQuery, startPostgres } from './databases.ts';
import { first, later, type Service, startService } from './service.ts';

const newPostgres = await startPostgres();
const range = (length: number) => Array.from({ length }, (_, place) => place);

for (const [name, newDatabase] of [
  ['PostgreSQL', newPostgres],
  ['one SQLite file', async () => newFile()],
] as const) {
  /** Both start at once, on an empty database. */
  async function startTwo(t: TestContext) {
    const database = await newDatabase();
    const both = await Promise.all([startService(t, database), startService(t, database)]);
    return { database, both, either: (place: number) => both[place % 2] as Service };
  }

  describe(`two services on ${name}`, () => {
    test('accept one of six copies of a sample that come at once', async (t) => {
      const { either } = await startTwo(t);
      for (const account of range(20).map(String)) {
        await either(0).enrol(account);
        const checks = await Promise.all(
          range(6).map((it) => either(it).check(account, `${it}`, later)),
        );
        assert.equal(checks.filter(({ ask }) => !ask).length, 1);
      }
    });

    test('decide once on six copies of a check', async (t) => {
      const { either } = await startTwo(t);
      await either(0).enrol('ada');
      const checks = await Promise.all(
        range(6).map((it) => either(it).check('ada', 'home', later)),
      );
      assert.deepEqual(
        [checks.filter((it) => !it.repeated).length, checks.some((it) => it.ask)],
        [1, false],
      );
    });

    test('let a withdrawal last, whatever races it', async (t) => {
      const { either } = await startTwo(t);
      for (const round of range(30)) {
        await either(0).enrol(`${round}`);
        await either(0).check(`${round}`, 'asked');
        const path = `/accounts/${round}`;
        await Promise.all([
          ...range(6).map((it) => either(it).check(`${round}`, `${it}`, later)),
          either(0).call('POST', `${path}/proven?signIn=asked&action=order`, later),
          either(1).call('POST', `${path}/observe?signIn=other`, later),
          setTimeout(round % 10).then(() => either(round).call('DELETE', path)),
        ]);
      }
      assert.equal((await either(0).call('GET', '/report')).accounts, 0);
    });

    test('keep every answered call, though one is killed twenty times under load', async (t) => {
      const { database, both, either } = await startTwo(t);
      const lives: { account: string; answered: string[]; isLeaving: boolean }[] = [];
      let [isLoading, cutShort] = [true, 0];

      /** An account's calls, to the two services in turn, as far as they are answered. */
      async function live(number: number): Promise<void> {
        const life = { account: `${number}`, answered: [] as string[], isLeaving: false };
        const path = `/accounts/${number}`;
        lives.push(life);
        await either(number).call('PUT', path);
        life.answered.push('agree');
        await either(number + 1).check(life.account, 'first', first);
        life.answered.push('ask');
        await either(number).call('POST', `${path}/proven?signIn=first&action=order`);
        life.answered.push('proof');
        assert.equal((await either(number + 1).check(life.account, 'second', later)).ask, false);
        life.answered.push('accept');
        life.isLeaving = number % 3 === 0;
        if (!life.isLeaving) return;
        await either(number).call('DELETE', path);
        life.answered.push('withdrawal');
      }
      const load = range(8).map(async () => {
        while (isLoading) {
          await live(lives.length).catch((error) => {
            if (!(error instanceof TypeError)) throw error;
            cutShort += 1;
            return setTimeout(20);
          });
        }
      });
      const roll = dice(1);
      for (const _ of range(20)) {
        await setTimeout(100 + roll(200));
        await both[0].stop('SIGKILL');
        both[0] = await startService(t, database);
      }
      isLoading = false;
      await Promise.all(load);

      for (const { account, answered, isLeaving } of lives) {
        const { agreed } = await both[0].call('GET', `/accounts/${account}/status`);
        if (answered.includes('withdrawal')) assert.equal(agreed, false);
        if (isLeaving) continue;
        const { setups, checks } = await both[0].call('GET', `/accounts/${account}`);
        const inForce = {
          agree: agreed,
          ask: checks.some((it: Check) => it.ask),
          proof: setups.length === 1,
          accept:
            answered.includes('accept') &&
            (await both[0].check(account, 'copy', later)).reason === 'replayed',
        };
        assert.deepEqual(
          answered.filter((call) => !inForce[call as keyof typeof inForce]),
          [],
        );
      }
      const calls = lives.flatMap(({ answered }) => answered);
      t.diagnostic(`${calls.length} calls were answered, and ${cutShort} were not`);
      assert.ok(cutShort >= 20 && calls.includes('withdrawal'));
    });
  });
}

test('the service and sqlStore share one table', async (t) => {
  const database = await newPostgres();
  const guard = await Guard.open({ store: sqlStore(postgresQuery(t, database)) });
  const [service, account] = [await startService(t, database), 'Zoë/100% ?\0'];
  await service.enrol(encodeURIComponent(account));
  const check = await guard.check(account, 'home', 'order', later, { against: 'remote' });
  const again = await service.check(encodeURIComponent(account), 'home');
  assert.deepEqual(
    [check.ask, again.repeated, Object.keys(again)],
    [false, true, Object.keys(check)],
  );
});

test('a database that fails gives an error, and one that is back is used again', async (t) => {
  const database = await newPostgres();
  const [service, query] = [await startService(t, database), postgresQuery(t, database)];
  await service.enrol('ada');
  await query('ALTER TABLE cursorprint RENAME TO away', []);
  const failed = await service.send('POST', '/accounts/ada/check?signIn=a&action=b', later);
  assert.deepEqual([failed.status, (await fetch(`${service.origin}/health`)).status], [503, 503]);
  await query('ALTER TABLE away RENAME TO cursorprint', []);
  const others =
    'FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';
  await query(`SELECT pg_terminate_backend(pid, 5000) ${others}`, []);
  assert.equal((await service.check('ada', 'home', later)).ask, false);
});

test('with sslmode=require, a server without TLS is refused, and no password is shown', async (t) => {
  const address = `${(await newPostgres()).replace('test@', 'test:hunter2@')}?sslmode=require`;
  await assert.rejects(
    startService(t, address),
    ({ message }) => /PostgreSQL/.test(message) && !/hunter2/.test(message),
  );
});

// `Guard` and `sqlStore` of `cursorprint/server`. The rules themselves are tested in Rust.
import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { Guard, type GuardOptions, Matcher, type Query, sqlStore } from 'cursorprint/server';
import { postgresQuery, sqliteQuery, startPostgres } from './databases.ts';
import { first, later } from './service.ts';

const newPostgres = await startPostgres();
const remote = { against: 'remote' } as const;

/** As Cloudflare's D1 gives blobs. */
function withPlainArrays(query: Query): Query {
  const plain = ([name, value]: [string, unknown]) => [
    name,
    value instanceof Uint8Array ? [...value] : value,
  ];
  return (sql, values) =>
    (query(sql, values) as object[]).map((row) =>
      Object.fromEntries(Object.entries(row).map(plain)),
    );
}

async function knowingAda(options: Partial<GuardOptions> = {}): Promise<Guard> {
  const guard = await Guard.open({ store: sqlStore(sqliteQuery()), ...options });
  await guard.agree('ada');
  await guard.check('ada', 'enrolling', 'order', first);
  await guard.proven('ada', 'enrolling', 'order');
  return guard;
}

for (const [name, connect] of Object.entries({
  SQLite: sqliteQuery,
  'SQLite with plain arrays': () => withPlainArrays(sqliteQuery()),
  PostgreSQL: async (t: TestContext) => postgresQuery(t, await newPostgres()),
})) {
  test(`on ${name}, a store swaps only what it expects, and lists every key`, async (t) => {
    const query = await connect(t);
    const [store, a, b] = [sqlStore(query), Uint8Array.of(0, 49), Uint8Array.of(49)];
    await Promise.all([1, 2, 3, 4].map(() => sqlStore(query).get('made at once')));
    for (const [expected, value, isWon, held] of [
      [a, b, false, undefined],
      [undefined, undefined, true, undefined],
      [undefined, a, true, a],
      [undefined, b, false, a],
      [undefined, undefined, false, a],
      [b, b, false, a],
      [a, b, true, b],
      [a, undefined, false, b],
      [b, undefined, true, undefined],
    ] as const) {
      assert.deepEqual(
        [await store.swap("it's ?", expected, value), await store.get("it's ?")],
        [isWon, held],
      );
    }
    const numbers =
      'WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)';
    await query(`${numbers} INSERT INTO cursorprint SELECT CAST(i AS TEXT), 'x' FROM n`, []);
    const keys = [];
    for await (const key of store.keys()) keys.push(key);
    assert.deepEqual([keys.length, new Set(keys).size], [2500, 2500]);
  });

  test(`on ${name}, six copies at once give one accept, and a racing withdrawal lasts`, async (t) => {
    const guard = await knowingAda({ store: sqlStore(await connect(t)) });
    const six = (action: string) =>
      [...'abcdef'].map((it) => guard.check('ada', it, action, later, remote));
    assert.equal((await Promise.all(six('order'))).filter(({ ask }) => !ask).length, 1);
    await Promise.all([
      ...six('next'),
      guard.withdraw('ada'),
      guard.proven('ada', 'f', 'order', later),
    ]);
    assert.deepEqual([await guard.setups('ada'), (await guard.report()).accounts], [[], 0]);
  });
}

test('each call gives its answer, by the options and the clock that it was given', async () => {
  const guard = await knowingAda({ shadow: true, falseAccept: 0.05, now: () => 1234 });
  assert.deepEqual(await guard.observe('ada', 'home', later), { kept: true });
  const { ask, wouldAsk, against, falseAccept, at, explanation } = await guard.check(
    'ada',
    'home',
    'order',
    later,
    remote,
  );
  assert.deepEqual([ask, wouldAsk, against, falseAccept, at], [true, false, 'remote', 0.05, 1234]);
  assert.match(explanation, /shadow mode/);
  const [{ id, seconds, ...setup } = assert.fail()] = await guard.setups('ada');
  assert.deepEqual(setup, { sessions: 1, firstUsed: 1234, lastUsed: 1234 });
  assert.equal((await guard.checks('ada')).length, 2);
  assert.deepEqual((await guard.report()).reasons, { shadow: 1, 'still-learning': 1 });
  assert.deepEqual(await guard.calibrate(), { adopted: false, before: null, after: null });
  assert.deepEqual(await guard.revoke('ada', id), { revoked: true });
  await guard.agree('bob', { template: (await Matcher.load()).enrol(first) });
  assert.deepEqual(await guard.status('bob'), {
    agreed: true,
    secondsNeeded: 0,
    asks: 'first-proof',
  });
});

test('whatever a body parser makes of a request, a check asks', async () => {
  const guard = await knowingAda();
  const bodies = [
    undefined,
    null,
    Buffer.alloc(0),
    {},
    'text',
    [...later],
    new Uint8Array(1 << 24),
  ];
  const reasons = bodies.map(
    async (body, place) => (await guard.check('ada', 'home', `${place}`, body as never)).reason,
  );
  assert.deepEqual(await Promise.all(reasons), [
    ...Array(3).fill('no-sample'),
    ...Array(4).fill('bad-sample'),
  ]);
});

test("a site's own mistake is refused by name", async () => {
  const [guard, wrong] = [await knowingAda(), undefined as never];
  await assert.rejects(Guard.open(wrong), /store must be an object with get, swap and keys/);
  await assert.rejects(knowingAda({ falseAccept: 0.5 }), /from 0.0001 to 0.25/);
  await assert.rejects(knowingAda({ now: () => Number.NaN }), /what now gives/);
  await assert.rejects(knowingAda({ store: sqlStore(() => ({ rows: [] })) }), /an array of rows/);
  await assert.rejects(guard.check('ada', wrong, 'order', later), /signIn must be a string/);
  await assert.rejects(guard.check('ada', 'home', '', later), /action must not be empty/);
  await assert.rejects(
    guard.check('ada', 'home', 'order', later, { against: 'Remote' as never }),
    /against/,
  );
  await assert.rejects(guard.agree('\ud800'), /account must be well-formed/);
  await assert.rejects(guard.agree('bob', { template: later }), /not a Cursorprint template/);
});

test('a store that fails is an error, and never an accept', async () => {
  const [store, failure] = [sqlStore(sqliteQuery()), new Error('the disk is full')];
  const guard = await knowingAda({ store });
  const { swap } = store;
  const check = () => guard.check('ada', 'home', 'order', later, remote);
  store.swap = () => Promise.reject(failure);
  await assert.rejects(check(), (error) => error === failure);
  store.swap = async () => ({ rowCount: 0 }) as never;
  await assert.rejects(check(), /what store.swap gives must be true or false/);
  store.swap = async () => false;
  await assert.rejects(check(), /refused \d+ swaps/);
  store.swap = swap;
  assert.equal((await check()).reason, 'recognised');
});

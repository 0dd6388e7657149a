import { bytes, refuse } from './arguments.ts';

/** Where a guard keeps its records. */
export interface Store {
  get(key: string): Promise<Uint8Array | undefined>;
  /** Atomic. Writes only if the key still holds `expected`. `undefined` is an absent key, on either side. */
  swap(
    key: string,
    expected: Uint8Array | undefined,
    value: Uint8Array | undefined,
  ): Promise<boolean>;
  keys(): AsyncIterable<string>;
}

/** Runs one statement with its values, commits it, and gives its rows as objects. */
export type Query = (sql: string, values: (string | Uint8Array)[]) => unknown;

type Row = Record<string, unknown>;

const CREATE =
  'CREATE TABLE IF NOT EXISTS cursorprint (key TEXT PRIMARY KEY, value BYTEA NOT NULL)';
const GET = 'SELECT value FROM cursorprint WHERE key = ?';
const KEYS = 'SELECT key FROM cursorprint WHERE key > ? ORDER BY key LIMIT 1000';
const INSERT = 'INSERT INTO cursorprint VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING key';
const UPDATE = 'UPDATE cursorprint SET value = ? WHERE key = ? AND value = ? RETURNING key';
const DELETE = 'DELETE FROM cursorprint WHERE key = ? AND value = ? RETURNING key';
/** The two mark a statement's values differently. SQLite cuts a fraction off, and PostgreSQL rounds. */
const WHICH = 'SELECT CAST(0.9 AS INTEGER) AS postgres';

/** A store in the table `cursorprint` of an SQLite or a PostgreSQL database. It makes the table. */
export function sqlStore(query: Query): Store {
  if (typeof query !== 'function') refuse('query', 'a function that runs SQL');

  async function rows(sql: string, values: Parameters<Query>[1]): Promise<Row[]> {
    const found = await query(sql, values);
    return Array.isArray(found) ? found : refuse('what query gives', 'an array of rows');
  }

  async function prepare(): Promise<boolean> {
    try {
      await query(CREATE, []);
    } catch (error) {
      // Another server may have just made the table, or this role may only use it.
      await rows('SELECT key FROM cursorprint LIMIT 0', []).catch(() => Promise.reject(error));
    }
    return Number((await rows(WHICH, []))[0]?.postgres) === 1;
  }

  let isPostgres: boolean | undefined;
  async function run(sql: string, ...values: Parameters<Query>[1]): Promise<Row[]> {
    isPostgres ??= await prepare();
    let place = 0;
    return rows(isPostgres ? sql.replaceAll('?', () => `$${++place}`) : sql, values);
  }

  async function get(key: string): Promise<Uint8Array | undefined> {
    const [row] = await run(GET, key);
    // D1 gives a blob as a plain array.
    return (
      row &&
      (Array.isArray(row.value) ? Uint8Array.from(row.value) : bytes('a row’s value', row.value))
    );
  }

  return {
    get,
    async swap(key, expected, value) {
      if (expected && value) return (await run(UPDATE, value, key, expected)).length > 0;
      if (expected) return (await run(DELETE, key, expected)).length > 0;
      if (value) return (await run(INSERT, key, value)).length > 0;
      return (await get(key)) === undefined;
    },
    async *keys() {
      for (let page = await run(KEYS, ''); page.length > 0; ) {
        const keys = page.map(({ key }) => `${key}`);
        yield* keys;
        page = await run(KEYS, `${keys.at(-1)}`);
      }
    },
  };
}

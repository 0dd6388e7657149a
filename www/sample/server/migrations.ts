// Brings the shop's file, of any release, up to date.
import type { Guard } from 'cursorprint/server';
import type { Database } from './database.ts';

/** SQL, or work that can safely be done again if the server is stopped in the middle of it. */
type Migration = string | ((database: Database, guard: Guard) => Promise<void>);

/** A file's `user_version` counts those that it has had. The first release did not set it. */
const MIGRATIONS: Migration[] = [
  `CREATE TABLE IF NOT EXISTS accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    password BLOB NOT NULL,
    agreedAt INTEGER,
    template BLOB CHECK (template IS NULL OR agreedAt IS NOT NULL)
  );
  CREATE TABLE IF NOT EXISTS sessions (
    tokenHash TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    endsAt INTEGER NOT NULL,
    doubted INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE IF NOT EXISTS orders (
    number INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    packets TEXT NOT NULL,
    confirmedBy TEXT NOT NULL
  );`,

  `ALTER TABLE accounts ADD consent TEXT;
  ALTER TABLE accounts ADD codesDue INTEGER NOT NULL DEFAULT 0;
  UPDATE accounts SET consent = lower(hex(randomblob(32))) WHERE agreedAt NOT NULL;
  CREATE UNIQUE INDEX accountsByConsent ON accounts (consent);
  DELETE FROM sessions WHERE doubted;
  ALTER TABLE sessions DROP doubted;
  ALTER TABLE sessions ADD presentAt INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD wasAbsent INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE orders ADD id TEXT;
  CREATE UNIQUE INDEX ordersById ON orders (account, id);
  CREATE TABLE samples (
    signIn TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    sample BLOB NOT NULL,
    receivedAt INTEGER NOT NULL
  );
  CREATE INDEX samplesBySignIn ON samples (signIn);
  CREATE TABLE heldOrders (
    signIn TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    id TEXT NOT NULL,
    packets TEXT NOT NULL,
    because TEXT NOT NULL,
    strict TEXT,
    code TEXT NOT NULL,
    codeEndsAt INTEGER NOT NULL
  );
  CREATE TABLE wrongCodes (account INTEGER NOT NULL REFERENCES accounts, triedAt INTEGER NOT NULL);
  CREATE TABLE models (base TEXT PRIMARY KEY, calibrated BLOB NOT NULL);`,

  handOverToGuard,

  `ALTER TABLE accounts DROP template;
  ALTER TABLE accounts DROP codesDue;
  ALTER TABLE accounts ADD declined INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions DROP presentAt;
  ALTER TABLE sessions DROP wasAbsent;
  CREATE TABLE codes (
    signIn TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    about TEXT NOT NULL,
    question TEXT NOT NULL,
    code TEXT NOT NULL,
    endsAt INTEGER NOT NULL,
    PRIMARY KEY (signIn, kind)
  );
  INSERT INTO codes SELECT signIn, 'order', id, packets,
    json_object('because', because, 'strict', "strict"), code, codeEndsAt FROM heldOrders;
  DROP TABLE heldOrders;
  DROP TABLE samples;
  DROP TABLE models;`,
];

async function handOverToGuard(database: Database, guard: Guard): Promise<void> {
  const sql = 'SELECT id, template FROM accounts WHERE consent NOT NULL';
  for (const { id, template } of database.query<{ id: number; template: Uint8Array | null }>(sql)) {
    await guard.agree(`${id}`, { template });
  }
  if (database.query('SELECT 1 FROM models').length > 0) await guard.calibrate();
}

export async function migrate(database: Database, guard: Guard): Promise<void> {
  const done =
    database.query<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
  for (const [place, migration] of MIGRATIONS.entries()) {
    if (place < done) continue;
    if (typeof migration !== 'string') await migration(database, guard);
    const sql = typeof migration === 'string' ? migration : '';
    database.transaction(() => database.script(`${sql} PRAGMA user_version = ${place + 1};`));
  }
}

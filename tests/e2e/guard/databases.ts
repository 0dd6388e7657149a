// Databases of the tests' own: a real PostgreSQL on a free port of 127.0.0.1, and SQLite files.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { after, type TestContext } from 'node:test';
import type { Query } from 'cursorprint/server';
import sqlite from 'node-sqlite3-wasm';
import pg from 'pg';
import { temporaryFolder } from '../support/data.ts';

const NOBODY = 65534;

export const newFile = () => join(temporaryFolder(), 'guard.sqlite');

export function sqliteQuery(): Query {
  const database = new sqlite.Database(':memory:');
  return (sql, values) => database.all(sql, values);
}

export function postgresQuery(test: TestContext, connectionString: string): Query {
  const pool = new pg.Pool({ connectionString }).on('error', () => {});
  test.after(() => pool.end());
  return async (sql, values) => (await pool.query(sql, values)).rows;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs a server for the calling file's tests. Gives a function that makes an empty database. */
export async function startPostgres(): Promise<() => Promise<string>> {
  const programs =
    process.env.POSTGRES_BIN ??
    execFileSync('pg_config', ['--bindir'], { encoding: 'utf8' }).trim();
  const [cwd, port] = [temporaryFolder(), await freePort()];
  chmodSync(cwd, 0o777);
  // PostgreSQL refuses to run as root.
  const as = { cwd, ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  execFileSync(
    join(programs, 'initdb'),
    ['-D', 'data', '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    as,
  );
  const server = spawn(
    join(programs, 'postgres'),
    ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', ''],
    as,
  );
  const ended = once(server, 'exit');
  after(() => Promise.all([server.kill('SIGQUIT'), ended]));
  await new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => {
      log += text;
      if (log.includes('ready to accept connections')) resolve();
    });
    ended.then(() => reject(new Error(log)));
  });

  const address = (name: string) => `postgres://test@127.0.0.1:${port}/${name}`;
  let databases = 0;
  return async () => {
    const [client, name] = [new pg.Client(address('postgres')), `site${++databases}`];
    await client.connect();
    await client.query(`CREATE DATABASE ${name}`);
    await client.end();
    return address(name);
  };
}

// What participants have agreed to keep in this browser: one database for each, in each study.
import type { CursorEvent } from 'cursorprint';
import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from 'idb';
import { inTime, WHOLE_JOB_SECONDS } from '../../package/patience';
import { isSameCode, spelt } from './code';
import type { Task } from './link';

export const PREFIX = 'cursorprint-study#';

/** Some more events of one go at a task. They are only ever added, so tabs overwrite nothing. */
export interface Piece {
  task: Task;
  /** When the go began, which tells it from the others. */
  go: number;
  events: CursorEvent[];
  /** The activity that these events added. */
  seconds: number;
}

export interface Kept {
  code: string;
  pieces: Piece[];
  /** How many of the pieces were in the file that they last saved. */
  saved: number;
}

interface Schema extends DBSchema {
  participant: { key: 'code' | 'saved'; value: string };
  pieces: { key: number; value: Piece };
}

async function storedNames(): Promise<string[]> {
  const databases = await inTime(indexedDB.databases());
  return databases.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name] : []));
}

async function open(name: string, blocking?: () => void): Promise<IDBPDatabase<Schema>> {
  const opening = openDB<Schema>(name, 1, {
    upgrade(database) {
      database.createObjectStore('participant');
      database.createObjectStore('pieces', { autoIncrement: true });
    },
    blocking,
  });
  return inTime(opening).catch((error) => {
    // A connection that came too late would block every erasure.
    opening.then((late) => late.close()).catch(() => {});
    throw error;
  });
}

const savedIn = async (database: IDBPDatabase<Schema>) =>
  Number((await inTime(database.get('participant', 'saved'))) ?? 0);

/** Everybody who has begun any study in this browser. */
export async function participantsHere() {
  const describe = async (name: string) => {
    const database = await open(name);
    try {
      const code = await inTime(database.get('participant', 'code'));
      const pieces = await inTime(database.count('pieces'));
      return { name, code, isSaved: (await savedIn(database)) >= pieces };
    } finally {
      database.close();
    }
  };
  return Promise.all((await storedNames()).map(describe));
}

export async function eraseStudies(): Promise<void> {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  }
  await Promise.all((await storedNames()).map((name) => inTime(deleteDB(name))));
}

export class Keeping {
  readonly #study: string;
  readonly #onErased: () => void;
  #database: IDBPDatabase<Schema> | undefined;

  /** `onErased` hears of an erasure by any tab. */
  constructor(fragment: string, onErased: () => void) {
    this.#study = PREFIX + fragment;
    this.#onErased = onErased;
  }

  /** What was kept under a code. It creates nothing, since nobody may have agreed yet. */
  async resume(code: string): Promise<Kept | null> {
    // Where a study's database has no code in its name, an earlier release made it.
    const same = (await participantsHere()).filter(
      ({ name, code: other }) =>
        other && [this.#nameFor(other), this.#study].includes(name) && isSameCode(other, code),
    );
    // Earlier releases took two spellings for two people, and each must still be reached.
    const found = same.find((it) => it.code?.toLowerCase() === code.toLowerCase()) ?? same[0];
    if (!found?.code) return null;
    await this.#open(found.name);
    return this.read(found.code);
  }

  async begin(typed: string): Promise<Kept> {
    const earlier = await this.resume(typed);
    if (earlier) return earlier;
    const code = spelt(typed);
    await inTime((await this.#open(this.#nameFor(code))).put('participant', code, 'code'));
    return { code, pieces: [], saved: 0 };
  }

  /** All that the open database holds, from this tab and from any other. */
  async read(code: string): Promise<Kept> {
    if (!this.#database) throw new Error('storage is closed');
    const saved = await savedIn(this.#database);
    const pieces = await inTime(this.#database.getAll('pieces'), WHOLE_JOB_SECONDS);
    return { code, saved, pieces };
  }

  /** Starts writing at once, so that it can be called as the page goes away. */
  async add(piece: Piece): Promise<void> {
    if (!this.#database) throw new Error('storage is closed');
    const transaction = this.#database.transaction('pieces', 'readwrite');
    const added = transaction.store.add(piece);
    transaction.commit();
    await inTime(Promise.all([added, transaction.done]), WHOLE_JOB_SECONDS);
  }

  async noteSaved(pieces: number): Promise<void> {
    if (this.#database) await inTime(this.#database.put('participant', String(pieces), 'saved'));
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  async erase(): Promise<void> {
    if (this.#database) await inTime(deleteDB(this.#database.name));
  }

  #nameFor(code: string): string {
    return `${this.#study}#${code.toLowerCase()}`;
  }

  async #open(name: string): Promise<IDBPDatabase<Schema>> {
    this.close();
    this.#database = await open(name, () => {
      this.close();
      this.#onErased();
    });
    return this.#database;
  }
}

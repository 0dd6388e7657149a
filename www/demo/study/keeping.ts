// What a participant has agreed to keep in this browser: one database for each study.
import type { CursorEvent } from 'cursorprint';
import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from 'idb';
import type { Task } from './link';

const PREFIX = 'cursorprint-study#';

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
}

interface Schema extends DBSchema {
  participant: { key: 'code'; value: string };
  pieces: { key: number; value: Piece };
}

async function storedStudies(): Promise<string[]> {
  const databases = await indexedDB.databases();
  return databases.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name] : []));
}

export async function eraseStudies(): Promise<void> {
  await Promise.all((await storedStudies()).map((name) => deleteDB(name)));
}

export class Keeping {
  readonly #name: string;
  readonly #onErased: () => void;
  #database: IDBPDatabase<Schema> | undefined;

  /** `onErased` hears of an erasure by any tab. */
  constructor(fragment: string, onErased: () => void) {
    this.#name = PREFIX + fragment;
    this.#onErased = onErased;
  }

  /** What an earlier visit left. It creates nothing, since nobody may have agreed yet. */
  async resume(): Promise<Kept | null> {
    if (!(await storedStudies()).includes(this.#name)) return null;
    const database = await this.#open();
    const code = await database.get('participant', 'code');
    return code === undefined ? null : { code, pieces: await database.getAll('pieces') };
  }

  /** Keeps the code, unless another tab has begun under one: two people are never mixed. */
  async begin(code: string): Promise<Kept> {
    const earlier = await this.resume();
    if (earlier) return earlier;
    await (await this.#open()).add('participant', code, 'code');
    return { code, pieces: [] };
  }

  /** Starts writing at once, so that it can be called as the page goes away. */
  async add(piece: Piece): Promise<void> {
    if (!this.#database) throw new Error('storage is closed');
    const transaction = this.#database.transaction('pieces', 'readwrite');
    const added = transaction.store.add(piece);
    transaction.commit();
    await Promise.all([added, transaction.done]);
  }

  async erase(): Promise<void> {
    await deleteDB(this.#name);
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    this.#database ??= await openDB<Schema>(this.#name, 1, {
      upgrade(database) {
        database.createObjectStore('participant');
        database.createObjectStore('pieces', { autoIncrement: true });
      },
      blocking: () => {
        this.#database?.close();
        this.#database = undefined;
        this.#onErased();
      },
    });
    return this.#database;
  }
}

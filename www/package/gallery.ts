import { type Engine, mergeGalleries, splitGallery } from '#embed';
import { attempt } from './attempt.ts';
import { type GalleryBytes, type Parts, readGallery, updateGallery, WHOLE } from './database.ts';
import { hear, type News, tell } from './news.ts';
import { saving } from './store.ts';
import type { SaveResult } from './types.ts';

/** Gives one part's changed file, or throws to refuse. It may be run more than once. */
export type Edit = [part: number, change: (file: GalleryBytes) => GalleryBytes];

/** The edits that add a whole file's people. Throws if it can't be read. */
export function adding(file: GalleryBytes, replace = false): Edit[] {
  return splitGallery(file).flatMap((people, part): Edit[] =>
    people ? [[part, (own) => (own ? mergeGalleries(own, people, replace) : people)]] : [],
  );
}

function edited(parts: Parts, edits: Edit[]): Parts {
  for (const [part, change] of edits) parts.set(part, change(parts.get(part)));
  return parts;
}

/** Keeps the engine's people in step: what storage holds, with the edits that are not saved yet. */
export class Gallery {
  readonly #store: string | false;
  readonly #engine: Engine;
  readonly #onChange: () => void;
  /** The checksum of each part that the engine holds. */
  readonly #checksums = new Map<number, string | undefined>();
  #unsaved: Edit[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  erasures = 0;
  readonly #onNews = (news: News) => news === 'changed' && this.refresh();

  constructor(store: string | false, engine: Engine, onChange: () => void) {
    this.#store = store;
    this.#engine = engine;
    this.#onChange = onChange;
    if (store) hear(store, this.#onNews);
  }

  /** Picks up what others have saved, or gives why it can't. An unreadable file is left alone. */
  refresh(): Promise<unknown> {
    return this.#inTurn(async (erased) => {
      if (!this.#store) return undefined;
      try {
        const parts = this.#withUnsaved(await readGallery(this.#store));
        if (!erased()) this.#show(parts, this.#checksums.keys());
        return undefined;
      } catch (error) {
        return error;
      }
    });
  }

  /**
   * Makes edits, and saves them along with any whose saving failed before. `onMade` runs before
   * anybody sees the changed people. A refusal rejects; a failure of storage is a result.
   */
  change(edits: Edit[], onMade?: () => void): Promise<SaveResult> {
    return this.#inTurn(async (erased) => {
      const wanted = [...this.#unsaved, ...edits].map(([part]) => part);
      let parts: Parts = new Map();
      let refusal: unknown;
      const apply = (stored: Parts) => {
        if (erased()) throw new Error('everything was erased meanwhile');
        // A file that can't be read is a failure of storage, and no refusal.
        for (const file of stored.values()) mergeGalleries(file);
        const current = this.#withUnsaved(stored);
        try {
          return edited(current, edits);
        } catch (error) {
          refusal = error;
          throw error;
        }
      };
      const result = await saving(this.#store, async (store) => {
        parts = await updateGallery(store, wanted, apply);
        tell(store, 'changed', this.#onNews);
      });
      if (refusal) throw refusal;
      if (erased()) return result;

      if (!result.saved) {
        parts = edited(new Map(wanted.map((part) => [part, this.#engine.part(part)])), edits);
      }
      this.#unsaved = result.saved || !this.#store ? [] : [...this.#unsaved, ...edits];
      onMade?.();
      this.#show(parts, wanted);
      return result;
    });
  }

  /** Drops what memory holds, and every edit that has been asked for and is not yet made. */
  empty(): void {
    this.erasures += 1;
    this.#unsaved = [];
    this.#show(new Map(), this.#checksums.keys());
    // A page that was away may find people who were enrolled after the erasure.
    void this.refresh();
  }

  /** Hands the engine these parts. Of the `others`, those that are not among them are now empty. */
  #show(parts: Parts, others: Iterable<number>): void {
    let changed = false;
    try {
      for (const part of [...others, ...parts.keys()]) {
        const checksum = parts.get(part)?.slice(-4).join();
        if (part === WHOLE || checksum === this.#checksums.get(part)) continue;
        this.#engine.setPart(part, parts.get(part));
        this.#checksums.set(part, checksum);
        changed = true;
      }
    } finally {
      if (changed) {
        this.#engine.commit();
        this.#onChange();
      }
    }
  }

  #withUnsaved(parts: Parts): Parts {
    if (parts.has(WHOLE)) edited(parts, adding(parts.get(WHOLE))).set(WHOLE, undefined);
    // If one is refused now, another tab has saved another hand under that name, which wins.
    for (const edit of this.#unsaved) attempt(() => edited(parts, [edit]));
    return parts;
  }

  /** Runs one job at a time. Each can ask whether an erasure has overtaken it. */
  #inTurn<T>(job: (erased: () => boolean) => Promise<T>): Promise<T> {
    const { erasures } = this;
    const turn = this.#queue.then(() => job(() => erasures !== this.erasures));
    this.#queue = turn.catch(() => {});
    return turn;
  }
}

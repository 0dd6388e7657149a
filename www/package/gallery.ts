import { checkGallery } from '#embed';
import { type GalleryBytes, readGallery, updateGallery } from './database.ts';
import { hear, type News, tell } from './news.ts';
import { saving } from './store.ts';
import type { SaveResult } from './types.ts';

/** Gives the changed file, or throws to refuse. It may be run more than once. */
export type Change = (file: GalleryBytes) => GalleryBytes;

/** The enrolled people: what storage holds, with the changes that could not be saved yet. */
export class Gallery {
  readonly #store: string | false;
  readonly #onChange: (file: GalleryBytes) => void;
  #file: GalleryBytes;
  #unsaved: Change[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #erasures = 0;
  readonly #onNews = (news: News) => news === 'changed' && this.refresh();

  constructor(store: string | false, onChange: (file: GalleryBytes) => void) {
    this.#store = store;
    this.#onChange = onChange;
    if (store) hear(store, this.#onNews);
  }

  get file(): GalleryBytes {
    return this.#file;
  }

  /** Picks up what others have saved, or gives why it can't. An unreadable file is left alone. */
  refresh(): Promise<unknown> {
    return this.#inTurn(async (erased) => {
      if (!this.#store) return undefined;
      try {
        const file = this.#withUnsaved(await readGallery(this.#store));
        if (!erased()) this.#show(file);
        return undefined;
      } catch (error) {
        return error;
      }
    });
  }

  /**
   * Makes a change, and saves it along with any whose saving failed before. `onMade` runs before
   * anybody sees the changed file. A refusal rejects; a failure of storage is a result.
   */
  change(change: Change, onMade?: () => void): Promise<SaveResult> {
    return this.#inTurn(async (erased) => {
      let file: GalleryBytes;
      let refusal: unknown;
      const apply = (stored: GalleryBytes) => {
        if (erased()) throw new Error('everything was erased meanwhile');
        const current = this.#withUnsaved(stored);
        try {
          return change(current);
        } catch (error) {
          refusal = error;
          throw error;
        }
      };
      const result = await saving(this.#store, async (store) => {
        file = await updateGallery(store, apply);
        tell(store, 'changed', this.#onNews);
      });
      if (refusal) throw refusal;
      if (erased()) return result;

      if (!result.saved) file = change(this.#file);
      this.#unsaved = result.saved || !this.#store ? [] : [...this.#unsaved, change];
      onMade?.();
      this.#show(file);
      return result;
    });
  }

  /** Drops what memory holds, and every change that has been asked for and is not yet made. */
  empty(): void {
    this.#erasures += 1;
    this.#unsaved = [];
    this.#show(undefined);
    // A page that was away may find people who were enrolled after the erasure.
    void this.refresh();
  }

  #show(file: GalleryBytes): void {
    this.#file = file;
    this.#onChange(file);
  }

  /** Throws if what is stored can't be read. */
  #withUnsaved(stored: GalleryBytes): GalleryBytes {
    checkGallery(stored);
    return this.#unsaved.reduce((file, change) => {
      try {
        return change(file);
      } catch {
        // Another tab has since saved another hand under that name, and what is saved wins.
        return file;
      }
    }, stored);
  }

  /** Runs one job at a time. Each can ask whether an erasure has overtaken it. */
  #inTurn<T>(job: (erased: () => boolean) => Promise<T>): Promise<T> {
    const erasures = this.#erasures;
    const turn = this.#queue.then(() => job(() => erasures !== this.#erasures));
    this.#queue = turn.catch(() => {});
    return turn;
  }
}

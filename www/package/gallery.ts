import { mergeGalleries } from '#embed';
import { deleteGallery, type GalleryBytes, readGallery, updateGallery } from './database.ts';
import { messageOf } from './message.ts';
import { Tabs } from './tabs.ts';
import type { SaveResult } from './types.ts';

type Change = (file: GalleryBytes) => GalleryBytes;

/** The enrolled people: what storage holds, with the changes that could not be saved yet. */
export class Gallery {
  readonly #store: string | false;
  readonly #onChange: (file: GalleryBytes) => void;
  readonly #tabs: Tabs;
  #file: GalleryBytes;
  #unsaved: Change[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(store: string | false, onChange: (file: GalleryBytes) => void) {
    this.#store = store;
    this.#onChange = onChange;
    this.#tabs = new Tabs(store || '');
  }

  get file(): GalleryBytes {
    return this.#file;
  }

  /** Follows what other tabs change, for as long as `signal` allows. */
  follow(signal: AbortSignal, onErased: () => void): void {
    void this.refresh();
    this.#tabs.hear(signal, (news) => {
      if (news === 'erased') {
        onErased();
        this.#empty();
      }
      void this.refresh();
    });
  }

  /** Picks up what other tabs have saved. A stored file that can't be read is left untouched. */
  refresh(): Promise<SaveResult> {
    return this.#inTurn(async (store) => {
      const checked = mergeGalleries(await readGallery(store), undefined);
      this.#file = this.#withUnsaved(checked);
    });
  }

  /** Makes a change, and saves it along with any whose saving failed before. */
  change(change: Change): Promise<SaveResult> {
    const save = async (store: string) => {
      this.#unsaved.push(change);
      this.#file = await updateGallery(store, (stored) => this.#withUnsaved(stored));
      this.#unsaved = [];
      this.#tabs.tell('changed');
    };
    return this.#inTurn(save, () => {
      this.#file = change(this.#file);
    });
  }

  clear(): Promise<SaveResult> {
    const erase = (store: string) => deleteGallery(store).finally(() => this.#tabs.tell('erased'));
    return this.#inTurn(erase, () => this.#empty());
  }

  #empty(): void {
    this.#file = undefined;
    this.#unsaved = [];
  }

  #withUnsaved(stored: GalleryBytes): GalleryBytes {
    return this.#unsaved.reduce((file, change) => change(file), stored);
  }

  /** Runs one job at a time. Only a failure in memory rejects; one in storage is a result. */
  #inTurn(inStorage: (store: string) => Promise<void>, inMemory?: () => void) {
    const turn = this.#queue.then(async (): Promise<SaveResult> => {
      inMemory?.();
      try {
        if (this.#store === false) throw new Error('storage is turned off');
        await inStorage(this.#store);
        return { saved: true };
      } catch (error) {
        return { saved: false, reason: `Nothing was saved: ${messageOf(error)}` };
      } finally {
        this.#onChange(this.#file);
      }
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}

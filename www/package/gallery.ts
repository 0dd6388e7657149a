import { mergeGalleries, withoutPerson } from '#embed';
import { deleteGallery, type GalleryBytes, readGallery, updateGallery } from './database.ts';
import { messageOf } from './message.ts';
import { tellTabs } from './tabs.ts';
import type { SaveResult } from './types.ts';

/** The enrolled people: those in storage, and those who could not be saved yet. */
export class Gallery {
  readonly #store: string | false;
  readonly #onChange: (gallery: GalleryBytes) => void;
  #stored: GalleryBytes;
  #unsaved: GalleryBytes;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(store: string | false, onChange: (gallery: GalleryBytes) => void) {
    this.#store = store;
    this.#onChange = onChange;
  }

  get bytes(): GalleryBytes {
    return mergeGalleries(this.#stored, this.#unsaved);
  }

  /** Picks up what other tabs have saved. A stored file that can't be read is left untouched. */
  refresh(): Promise<SaveResult> {
    return this.#inTurn(async (store) => {
      this.#stored = mergeGalleries(await readGallery(store), undefined);
    });
  }

  /** Adds the people of a gallery file, and saves them with any whose saving failed before. */
  add(people: Uint8Array): Promise<SaveResult> {
    return this.#inTurn(
      async (store) => {
        this.#stored = await updateGallery(store, (old) => mergeGalleries(old, this.#unsaved));
        this.#unsaved = undefined;
        tellTabs(store, 'changed');
      },
      () => {
        this.#unsaved = mergeGalleries(this.#unsaved, people);
      },
    );
  }

  remove(name: string): Promise<SaveResult> {
    return this.#inTurn(
      async (store) => {
        if (!(await readGallery(store))) return;
        this.#stored = await updateGallery(store, (old) => withoutPerson(old, name));
        tellTabs(store, 'changed');
      },
      () => {
        this.#stored = withoutPerson(this.#stored, name);
        this.#unsaved = withoutPerson(this.#unsaved, name);
      },
    );
  }

  clear(): Promise<SaveResult> {
    return this.#inTurn(
      async (store) => {
        await deleteGallery(store).finally(() => tellTabs(store, 'erased'));
      },
      () => {
        this.#stored = this.#unsaved = undefined;
      },
    );
  }

  /** Runs one change at a time. Only a failure in memory rejects; one in storage is a result. */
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
        this.#onChange(this.bytes);
      }
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}

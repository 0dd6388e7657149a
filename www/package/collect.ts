// The entry `cursorprint/collect`.
import init, { Recorder } from '#collect';
import { nothingMore, options } from './arguments.ts';
import { untilShown } from './carry.ts';
import { collectWasm } from './files.ts';
import { loadWasm } from './loading.ts';
import { COLLECTOR_OPTIONS, type CollectorEventMap, Observer, settingsOf } from './observer.ts';
import type { CollectorOptions, SaveResult } from './types.ts';

export type { Button, CursorEvent, Progress, Source, Span } from './types.ts';
export type { CollectorEventMap, CollectorOptions, SaveResult };

/** Gathers samples for a site's server, with no model. Nothing is observed before `start()`. */
export class Collector extends Observer<CollectorEventMap> {
  /** Loads the wasm. Rejects with the address and the cause. */
  static async load(given?: CollectorOptions): Promise<Collector> {
    const checked = options(given, COLLECTOR_OPTIONS);
    const settings = settingsOf(checked);
    await loadWasm(init, checked.wasm, collectWasm);
    if (settings.acrossPages) await untilShown();
    return new Collector(new Recorder(false), settings);
  }

  /** Stops, in every tab, and erases all that this browser holds. The server's part is yours. */
  async forget(...none: []): Promise<SaveResult> {
    nothingMore("a collector's forget()", none);
    return this.eraseAll();
  }
}

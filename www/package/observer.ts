import { flag, oneOf, options, refuse } from './arguments.ts';
import { carried } from './carry.ts';
import { Emitter } from './emitter.ts';
import { wasmSource } from './loading.ts';
import { tell } from './news.ts';
import { pack } from './packing.ts';
import { type Recording, Session, type Settings } from './session.ts';
import { defaultStore, erase, storeName, storeToErase } from './store.ts';
import type { CollectorOptions, CursorEvent, Progress, SaveResult, Span } from './types.ts';

export interface CollectorEventMap {
  /** `progress()`, after `push()` and up to four times a second while it changes. */
  progress: CustomEvent<Progress>;
  /** Everything was erased, by this instance or by another of its store in any tab. */
  forget: CustomEvent<null>;
}

export const COLLECTOR_OPTIONS = { wasm: wasmSource, store: storeName, acrossPages: flag };

export function settingsOf({ store = defaultStore(), acrossPages = false }: CollectorOptions) {
  if (acrossPages && !store) refuse('acrossPages', 'used with a store');
  return { store, acrossPages };
}

export const span = /* @__PURE__ */ oneOf('recent', 'session');

/** Observes the mouse. It is what `Cursorprint` and `Collector` have in common. */
export abstract class Observer<Events extends CollectorEventMap> extends Emitter<Events> {
  protected readonly session: Session<Recording>;
  #reported = '';

  protected constructor(recorder: Recording, settings: Settings) {
    super();
    this.session = new Session(recorder, settings, {
      isHeard: () => this.wants(),
      onTick: () => this.report(),
      onErased: () => this.onErased(),
    });
  }

  /** Erases a store, and stops whoever uses it. Works even where `load()` fails. */
  static async forget(...which: [] | [{ store?: string }]): Promise<SaveResult> {
    return erase(storeToErase(which));
  }

  get running(): boolean {
    return this.session.running;
  }

  /** Whether this tab's last page was running with `acrossPages`, and has just left its session. */
  get resumable(): boolean {
    const { store } = this.session.settings;
    return store !== false && carried(store) !== undefined;
  }

  /** Starts observing the mouse. Call it only once the person has agreed. */
  start(): void {
    this.session.start();
  }

  /** Removes every listener. The evidence stays until it expires, or until `reset()`. */
  stop(): void {
    this.session.stop();
  }

  /** Discards the session's evidence and recording. Nothing stored changes. */
  reset(): void {
    this.session.reset();
    // Firefox gives a cached page its old `sessionStorage` back, with the evidence that it handed
    // on. News evicts such a page, as that of an enrolment does.
    const { store, acrossPages } = this.session.settings;
    if (store && acrossPages) tell(store, 'changed');
  }

  /** Adds recorded events to the session, as if they had just happened. */
  push(events: Iterable<CursorEvent>): void {
    const packed = pack(events);
    if (!this.session.recorder.push(packed))
      throw new Error("an event's time or position is out of range");
    this.report();
  }

  progress(): Progress {
    return this.session.progress();
  }

  /**
   * The movement as sums, with no path or position, for `cursorprint/server`. It is biometric
   * data: send it only after consent that says so.
   */
  sample(given?: { span?: Span }): Uint8Array<ArrayBuffer> {
    const recent = options(given, { span }).span !== 'session';
    return new Uint8Array(this.session.recorder.sample(recent));
  }

  /** Ends this session and every other of its store, and deletes what the store holds. */
  protected eraseAll(): Promise<SaveResult> {
    const { store } = this.session.settings;
    if (!store) this.session.end();
    return erase(store);
  }

  protected onErased(): void {
    this.report();
    this.emit('forget');
  }

  /** Tells the listeners, if the evidence has changed since they were last told. */
  protected report(): void {
    const state = this.session.state();
    if (state === this.#reported) return;
    this.#reported = state;
    this.onEvidence();
  }

  protected onEvidence(): void {
    this.emit('progress', () => this.progress());
  }
}

import { type Engine, emptyGallery, mergeGalleries, withoutPerson } from '#embed';
import { bytes, count, isFirst, text } from './arguments.ts';
import { carried, carry, dropCarried } from './carry.ts';
import { toCsv } from './csv.ts';
import { Emitter } from './emitter.ts';
import { Gallery } from './gallery.ts';
import { loadEngine } from './loading.ts';
import { pack, unpack } from './packing.ts';
import type { Exposure, Trait, Verdict, Verification } from './results.ts';
import type {
  CursorEvent,
  FeatureSet,
  LoadOptions,
  ModelInfo,
  Person,
  Progress,
  SaveResult,
  Span,
} from './types.ts';

const DEFAULT_STORE = 'cursorprint';
const REPORT_EVERY_MS = 250;

/** Recognises people by how they move the mouse. Nothing is observed before `start()`. */
export class Cursorprint extends Emitter {
  readonly model: ModelInfo;
  readonly #engine: Engine;
  readonly #gallery: Gallery;
  readonly #store: string | false;
  readonly #acrossPages: boolean;
  #people: Person[] = [];
  #running: AbortController | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;
  #reported = '';

  private constructor(engine: Engine, { store = DEFAULT_STORE, acrossPages }: LoadOptions) {
    super();
    this.model = engine.model();
    this.#engine = engine;
    this.#store = store;
    this.#acrossPages = acrossPages === true;
    this.#gallery = new Gallery(store, (file) => {
      const before = JSON.stringify(this.#people);
      this.#people = engine.setGallery(file);
      if (JSON.stringify(this.#people) !== before) this.emit('people', () => this.#people);
    });
  }

  /** Loads the wasm, the model and any saved gallery. Rejects with the address and the cause. */
  static async load(options: LoadOptions = {}): Promise<Cursorprint> {
    const loaded = new Cursorprint(await loadEngine(options), options);
    await loaded.#gallery.refresh();
    return loaded;
  }

  /** Erases a store, and stops whoever uses it. Works even where `load()` fails. */
  static async forget({ store = DEFAULT_STORE }: { store?: string } = {}): Promise<SaveResult> {
    dropCarried(store);
    return new Gallery(store, () => {}).clear();
  }

  get running(): boolean {
    return this.#running !== undefined;
  }

  /** Whether this tab's last page was running with `acrossPages`, and has just left its session. */
  get resumable(): boolean {
    return this.#store !== false && carried(this.#store) !== undefined;
  }

  /** Starts observing the mouse. Call it only once the person has agreed. */
  start(): void {
    if (this.#running) return;
    this.#engine.start(window);
    this.#running = new AbortController();
    this.#timer = setInterval(() => this.#reportChanges(), REPORT_EVERY_MS);
    if (this.#store === false) return;

    const { signal } = this.#running;
    if (this.#acrossPages) carry(this.#engine, this.#store, signal);
    this.#gallery.follow(signal, () => this.#endSession());
  }

  /** Removes every listener. The session's evidence stays until `reset()`. */
  stop(): void {
    this.#engine.stop();
    this.#running?.abort();
    this.#running = undefined;
    clearInterval(this.#timer);
  }

  /** Discards the session's evidence and recording. The gallery stays. */
  reset(): void {
    this.#engine.reset();
    this.#reported = '';
  }

  /** Adds recorded events to the session, as if they had just happened. */
  push(events: Iterable<CursorEvent>): void {
    this.#engine.push(pack(events));
    this.#reportChanges();
  }

  progress(): Progress {
    return this.#engine.progress();
  }

  /** The whole session's features by name, `null` where missing. By default the model's set. */
  features(set: FeatureSet = this.model.set): Record<string, number | null> {
    const paper = isFirst('set', set, 'paper', 'full');
    const [names, values]: [string[], number[]] = this.#engine.features(paper);
    return Object.fromEntries(names.map((name, index) => [name, orNull(values[index])]));
  }

  /** Ranks the model's people and the gallery's. */
  verdict({ span = 'recent', top = 5 }: { span?: Span; top?: number } = {}): Verdict {
    return this.#engine.identify(isRecent(span), count('top', top));
  }

  /** Checks the movement against one person. Throws if nobody has that name. */
  verify(name: string, { span = 'recent' }: { span?: Span } = {}): Verification {
    return this.#engine.verify(text('name', name), isRecent(span));
  }

  /** The session's habits, most unusual first. */
  traits(): Trait[] {
    return this.#engine.traits();
  }

  /** How rare the session's movement is; `null` for too little of it, or for a paper model. */
  exposure(): Exposure | null {
    return this.#engine.exposure();
  }

  /** Adds the session to the gallery under `name`. Rejects if there is too little movement. */
  async enrol(name: string): Promise<SaveResult> {
    const enrolment = this.#engine.enrolment(text('name', name));
    return this.#gallery.change((file) => enrolment.addTo(file));
  }

  /** Who is enrolled, in this tab or another. */
  async people(): Promise<Person[]> {
    await this.#gallery.refresh();
    return this.#people;
  }

  /** Removes one person. Without a name, stops and erases everything, stored or in memory. */
  async forget(name?: string): Promise<SaveResult> {
    if (name !== undefined)
      return this.#gallery.change((file) => withoutPerson(file, text('name', name)));
    this.#endSession();
    if (this.#store !== false) dropCarried(this.#store);
    return this.#gallery.clear();
  }

  /** The gallery as a file that the command line reads. */
  async exportGallery(): Promise<Uint8Array<ArrayBuffer>> {
    await this.#gallery.refresh();
    return new Uint8Array(this.#gallery.file ?? emptyGallery());
  }

  /** Adds the people of a gallery file. Rejects, changing nothing, if it can't be read. */
  async importGallery(file: Uint8Array | ArrayBuffer): Promise<SaveResult> {
    const imported = bytes('file', file);
    return this.#gallery.change((own) => mergeGalleries(own, imported));
  }

  /** The raw events from index `from` on. Throws unless loaded with `record: true`. */
  recording(from = 0): CursorEvent[] {
    return unpack(this.#engine.recording(count('from', from)));
  }

  /** The raw events as a file that `cursorprint train` reads. */
  recordingCsv(): string {
    return toCsv(this.recording());
  }

  #endSession(): void {
    this.stop();
    this.reset();
    this.#reportChanges();
  }

  #reportChanges(): void {
    const progress = this.progress();
    const state = `${progress.events} ${progress.touchOnly}`;
    if (state === this.#reported) return;
    this.#reported = state;
    this.emit('progress', () => progress);
    this.emit('verdict', () => this.verdict());
  }
}

function isRecent(span: Span): boolean {
  return isFirst('span', span, 'recent', 'session');
}

function orNull(value = Number.NaN): number | null {
  return Number.isNaN(value) ? null : value;
}

import init, { Engine, type Movement, partOf, Recorder, withoutPerson } from '#embed';
import { bytes, count, flag, nothingMore, oneOf, options, refuse, text } from './arguments.ts';
import { untilShown } from './carry.ts';
import type { GalleryBytes } from './database.ts';
import { embedWasm, shippedModel } from './files.ts';
import { adding, type Edit, Gallery } from './gallery.ts';
import { loadFile, loadWasm, source } from './loading.ts';
import { enrolFlags, POLICY } from './matching.ts';
import { messageOf } from './message.ts';
import { Movements } from './movement.ts';
import {
  COLLECTOR_OPTIONS,
  type CollectorEventMap,
  Observer,
  settingsOf,
  span,
} from './observer.ts';
import { unpack } from './packing.ts';
import { persist } from './persistence.ts';
import type { Exposure, Trait, Verdict, Verification } from './results.ts';
import type { Session, Settings } from './session.ts';
import type {
  CursorEvent,
  EnrolOptions,
  FeatureSet,
  ImportOptions,
  KeepResult,
  LoadOptions,
  ModelInfo,
  Person,
  SaveResult,
  VerdictOptions,
  VerifyOptions,
} from './types.ts';

export interface CursorprintEventMap extends CollectorEventMap {
  /** `verdict()`, whenever `progress` fires. */
  verdict: CustomEvent<Verdict>;
  /** `verify(name)` for an enrolled person: once at first, then when the decision changes. */
  verification: CustomEvent<Verification & { name: string }>;
  /** Who is enrolled, when that changes in any tab. */
  people: CustomEvent<Person[]>;
}

const among = oneOf('enrolled', 'all');

/** Recognises people by how they move the mouse. Nothing is observed before `start()`. */
export class Cursorprint extends Observer<CursorprintEventMap> {
  readonly model: ModelInfo;
  readonly #engine: Engine;
  readonly #gallery: Gallery;
  readonly #movements = new Movements(this.session as Session<Recorder>);

  private constructor(engine: Engine, recorder: Recorder, settings: Settings) {
    super(recorder, settings);
    this.model = engine.model();
    this.#engine = engine;
    this.#gallery = new Gallery(settings.store, engine, () => {
      this.emit('people', () => engine.people());
      this.#reportDecisions();
    });
  }

  /** Loads the wasm, the model and any saved gallery. Rejects with the address and the cause. */
  static async load(given?: LoadOptions): Promise<Cursorprint> {
    const checked = options(given, { ...COLLECTOR_OPTIONS, model: source, record: flag });
    const settings = settingsOf(checked);
    const wasm = loadWasm(init, checked.wasm, embedWasm);
    const open = (file: Uint8Array) => wasm.then(() => new Engine(file));
    // Both are fetched at once, and a failure of the wasm is the one to report.
    const opening = loadFile('model', checked.model, shippedModel, open);
    await Promise.allSettled([wasm, opening]);
    await wasm;
    const engine = await opening;
    const paper = engine.model().set === 'paper';
    if (settings.acrossPages && paper) {
      refuse('acrossPages', 'off for a paper model, whose features cannot be carried');
    }
    if (settings.acrossPages) await untilShown();
    const loaded = new Cursorprint(engine, new Recorder(checked.record ?? false, paper), settings);
    await loaded.#gallery.refresh();
    return loaded;
  }

  /** The whole session's features by name, `null` where missing. By default the model's set. */
  features(set: FeatureSet = this.model.set): Record<string, number | null> {
    const paper = oneOf('paper', 'full')('set', set) === 'paper';
    const [names, values]: [string[], number[]] = this.#recorder.features(paper);
    return Object.fromEntries(names.map((name, index) => [name, orNull(values[index])]));
  }

  /** Ranks the model's people and the gallery's, and names the first if the evidence allows. */
  verdict(given?: VerdictOptions): Verdict {
    const { top = 5, ...asked } = options(given, { span, top: count, among });
    return this.#engine.identify(
      this.#recorder,
      asked.span !== 'session',
      top,
      asked.among === 'all',
    );
  }

  /** Checks the movement against one person. Throws if nobody has that name. */
  verify(name: string, given?: VerifyOptions): Verification {
    const asked = options(given, { span, ...POLICY, among });
    return this.#engine.verify(
      this.#recorder,
      text('name', name),
      asked.span !== 'session',
      asked.against,
      asked.falseAccept,
      asked.among === 'all',
    );
  }

  /** The session's habits, most unusual first. */
  traits(): Trait[] {
    return this.#engine.traits(this.#recorder);
  }

  /** How rare the session's movement is; `null` for too little of it, or for a paper model. */
  exposure(): Exposure | null {
    return this.#engine.exposure(this.#recorder);
  }

  /**
   * Adds the session to the gallery under `name`; that movement is then no longer evidence. Rejects
   * with a `Refusal` for too little movement, a script, or a hand that the name's template does not accept.
   */
  async enrol(name: string, given?: EnrolOptions): Promise<KeepResult> {
    const [who, flags] = [text('name', name), enrolFlags(given)];
    return this.#learn(who, false, (file, sample, now) =>
      this.#engine.enrol(file, sample, who, now, ...flags),
    ).then(({ updated, ...result }) => result);
  }

  /** Adds the recent movement to a person's template, but only if it is clearly theirs. */
  async update(name: string, ...none: []): Promise<Updated> {
    const who = text('name', name);
    nothingMore('update(name)', none);
    return this.#learn(who, true, (file, sample, now) =>
      this.#engine.update(file, sample, who, now),
    );
  }

  /** Who is enrolled, in this tab or another. */
  async people(): Promise<Person[]> {
    this.session.catchUp();
    await this.#gallery.refresh();
    return this.#engine.people();
  }

  /** Removes one person. With no argument at all, stops in every tab and erases everything. */
  async forget(...whom: [] | [name: string]): Promise<SaveResult> {
    if (whom.length === 0) return this.eraseAll();
    const name = text('name', whom[0]);
    nothingMore('forget(name)', whom.slice(1));
    return this.#change([[partOf(name), (file) => withoutPerson(file, name)]]);
  }

  /** The gallery as a file that the command line reads. Rejects if storage can't be read. */
  async exportGallery(): Promise<Uint8Array<ArrayBuffer>> {
    this.session.catchUp();
    const cause = await this.#gallery.refresh();
    if (cause) throw new Error(`The gallery could not be read: ${messageOf(cause)}`, { cause });
    return this.#engine.export() as Uint8Array<ArrayBuffer>;
  }

  /** Adds the people of a gallery file. Rejects, changing nothing, if it can't be read. */
  async importGallery(file: Uint8Array | ArrayBuffer, given?: ImportOptions): Promise<KeepResult> {
    const { replace } = options(given, { replace: flag });
    return kept(await this.#change(adding(bytes('file', file), replace)));
  }

  /** The raw events from index `from` on. Throws unless loaded with `record: true`. */
  recording(from = 0): CursorEvent[] {
    return unpack(this.#recorder.recording(count('from', from)));
  }

  /** The raw events as a file that `cursorprint train` reads. */
  recordingCsv(): string {
    return this.#recorder.recordingCsv();
  }

  protected override onErased(): void {
    this.#gallery.empty();
    super.onErased();
  }

  protected override onEvidence(): void {
    super.onEvidence();
    this.emit('verdict', () => this.verdict());
    this.#reportDecisions();
  }

  get #recorder(): Recorder {
    return this.session.recorder as Recorder;
  }

  #change(edits: Edit[], onMade?: () => void): Promise<SaveResult> {
    this.session.catchUp();
    return this.#gallery.change(edits, onMade);
  }

  /** Gives the movement to `teach`. If that changes the file, the movement is used up. */
  async #learn(name: string, recent: boolean, teach: Teach): Promise<Updated> {
    const movement = this.#movements.setAside(recent);
    const now = Date.now();
    let updated = false;
    const change = (file: GalleryBytes) => {
      const taught = teach(file, movement.sample(), now);
      updated = taught !== undefined;
      return taught ?? file;
    };
    const result = await this.#change([[partOf(name), change]], () => updated && movement.spend());
    this.report();
    return { ...(await kept(result)), updated };
  }

  #reportDecisions(): void {
    if (!this.wants('verification')) return;
    const [recorder, { erasures }] = [this.#recorder, this.#gallery];
    for (const [name, verification] of this.#engine.changedDecisions(recorder)) {
      // A listener may have erased everybody.
      if (erasures !== this.#gallery.erasures) return;
      this.emit('verification', () => ({ ...verification, name }));
      this.session.catchUp();
    }
  }
}

type Updated = KeepResult & { updated: boolean };
type Teach = (file: GalleryBytes, sample: Movement, now: number) => GalleryBytes;

async function kept(result: SaveResult): Promise<KeepResult> {
  return result.saved ? { saved: true, persistent: await persist() } : result;
}

function orNull(value = Number.NaN): number | null {
  return Number.isNaN(value) ? null : value;
}

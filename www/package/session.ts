import { carried, dropCarried, leaveCarried } from './carry.ts';
import { grantToken, readToken } from './consent.ts';
import { hear, type News } from './news.ts';
import type { Progress } from './types.ts';

const TICK_MS = 250;
// With nobody to tell, a tick only keeps the time and looks for an erasure.
const QUIET_TICK_MS = 1000;
const FOR_EVER_MS = 1e9;

/** What the recorders of the whole package's wasm and of the collector's have in common. */
export interface Recording {
  start(): void;
  stop(): void;
  reset(): void;
  push(packed: Float64Array): boolean;
  events(): number;
  recentStretches(): number;
  sawTouch(): boolean;
  progress(): Float64Array;
  wait(ms: number): boolean;
  suspend(): Uint8Array;
  resume(sums: Uint8Array): void;
  sample(recent: boolean): Uint8Array;
}

export interface Settings {
  store: string | false;
  acrossPages: boolean;
}

interface Owner {
  /** Whether anybody listens for what a tick may bring. */
  isHeard(): boolean;
  /** The evidence may have changed. */
  onTick(): void;
  /** Everything was erased, here or elsewhere, and the session has ended. */
  onErased(): void;
}

/** Guards a recorder: its evidence is reached only after time and erasures have had their effect. */
export class Session<R extends Recording> {
  readonly settings: Settings;
  /** Counts up whenever evidence is discarded, enrolled or expired. */
  epoch = 0;
  readonly #recorder: R;
  readonly #owner: Owner;
  #token: string | undefined;
  #checkedAt = Date.now();
  #handedOn = false;
  #running: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #onNews = (news: News) => news === 'erased' && this.end();

  constructor(recorder: R, settings: Settings, owner: Owner) {
    this.settings = settings;
    this.#recorder = recorder;
    this.#owner = owner;
    if (!settings.store) return;
    this.#token = readToken(settings.store);
    // Looking removes what this tab left before an erasure that it did not hear of.
    carried(settings.store);
    hear(settings.store, this.#onNews);
  }

  get recorder(): R {
    this.catchUp();
    return this.#recorder;
  }

  get running(): boolean {
    this.catchUp();
    return this.#running !== undefined;
  }

  /** Changes whenever the evidence does. It needs no profile, and so is cheap enough for every tick. */
  state(): string {
    const { events, touchOnly } = this.#input();
    return `${events} ${touchOnly} ${this.epoch} ${this.#recorder.recentStretches()}`;
  }

  progress(): Progress {
    const { events, touchOnly } = this.#input();
    const [seconds = 0, enrolment = 0, secondsNeeded = 0, scripted] = this.#recorder.progress();
    return { events, seconds, enrolment, secondsNeeded, scripted: scripted === 1, touchOnly };
  }

  catchUp(): void {
    const [then, known] = [this.#checkedAt, this.#token];
    this.#checkedAt = Date.now();
    // The events' own clock stands still while stopped, and on most systems while asleep.
    if (this.#recorder.wait(Math.max(this.#checkedAt - then, 0))) this.epoch += 1;
    if (this.settings.store) this.#token = readToken(this.settings.store);
    if (known && known !== this.#token) this.end();
  }

  start(): void {
    if (this.running) return;
    this.#recorder.start();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#tickIn(TICK_MS);
    const { store, acrossPages } = this.settings;
    if (!store) return;

    this.#token = grantToken(store);
    const arrive = () => this.running && acrossPages && this.#takeOver(store);
    addEventListener('pageshow', arrive, { signal });
    arrive();
    if (!acrossPages) return;
    const leave = ({ type }: Event) => this.#handOn(store, type === 'pagehide');
    addEventListener('pagehide', leave, { signal });
    // Chromium shows a prerendered page before the last one's `pagehide`, and it never sees what
    // that writes. In other browsers this listener could keep the page out of the cache.
    if ('prerendering' in document) addEventListener('beforeunload', leave, { signal });
  }

  stop(): void {
    if (!this.#running) return;
    this.#recorder.stop();
    this.#running.abort();
    this.#running = undefined;
    clearTimeout(this.#timer);
    // A departure may have been announced and not happened, as for a download.
    if (this.settings.acrossPages && !this.#handedOn) dropCarried(`${this.settings.store}`);
  }

  reset(): void {
    this.#recorder.reset();
    this.epoch += 1;
  }

  end(): void {
    this.#token = undefined;
    this.stop();
    this.reset();
    if (this.settings.store) dropCarried(this.settings.store);
    this.#owner.onErased();
  }

  #input(): Pick<Progress, 'events' | 'touchOnly'> {
    const events = this.recorder.events();
    return { events, touchOnly: this.#recorder.sawTouch() && events === 0 };
  }

  #tickIn(ms: number): void {
    this.#timer = setTimeout(() => {
      this.#tickIn(this.#owner.isHeard() ? TICK_MS : QUIET_TICK_MS);
      this.#owner.onTick();
    }, ms);
  }

  #handOn(store: string, hasLeft: boolean): void {
    if (!this.running || !this.#token) return;
    leaveCarried(store, this.#token, this.#recorder.suspend());
    this.#handedOn = hasLeft;
  }

  #takeOver(store: string): void {
    const left = carried(store);
    dropCarried(store);
    // Back from the cache, this page's copy is out of date: a later page may have enrolled it.
    if (this.#handedOn) this.#recorder.wait(FOR_EVER_MS);
    if (left) {
      this.#recorder.resume(left.sums);
      this.#recorder.wait(left.ageMs);
    }
    if (left || this.#handedOn) this.epoch += 1;
    this.#handedOn = false;
  }
}

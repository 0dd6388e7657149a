// All that these pages do with Cursorprint: it observes while the signed-in account has agreed.
import { Collector } from 'cursorprint/collect';
import { call } from './api.ts';
import type { Visit } from './visit.ts';

const STORE = 'small-plot-shop';
/** Where this site kept templates in the browser, before it had a server. */
const BROWSER_GALLERY = 'small-plot';

/** Observes the mouse, and gives the server what it has gathered. Fires `change`. */
export class Watcher extends EventTarget {
  /** Missing if it could not be loaded. The shop then works by codes. */
  collector: Collector | undefined;
  hasBrowserGallery = false;
  /** The consent under which the collector's movement was gathered. */
  #consent: string | undefined;

  constructor(private readonly visit: Visit) {
    super();
  }

  async open(): Promise<void> {
    const databases = await Promise.resolve()
      .then(() => indexedDB.databases())
      .catch(() => []);
    this.hasBrowserGallery = databases.some(({ name }) => name === BROWSER_GALLERY);
    this.#changed();
    const collector = await Collector.load({ store: STORE, acrossPages: true });
    this.collector = collector;
    collector.addEventListener('progress', () => this.#changed());
    // Some tab has signed in or out, or withdrawn.
    collector.addEventListener('forget', () => this.visit.refresh());
    // The visit may go on in another tab, which should not start from nothing.
    addEventListener('blur', () => this.#handIn());
    this.visit.addEventListener('change', () => this.#followConsent(collector));
    this.#followConsent(collector);
  }

  /** Gives `send` the movement so far. Once the server has that, it is not sent again. */
  async withSample<T>(send: (sample: string | undefined) => Promise<T>): Promise<T> {
    // Consent may have ended on another device, and then no movement must leave this one.
    await this.visit.refresh();
    const collector = this.collector?.running && this.visit.consent ? this.collector : undefined;
    const sample = collector?.sample({ span: 'session' });
    const answer = await send(sample && btoa(String.fromCharCode(...sample)));
    collector?.reset();
    this.#changed();
    return answer;
  }

  /** Stops every tab, and drops what they have gathered. */
  async forget(): Promise<void> {
    await Collector.forget({ store: STORE });
  }

  async forgetBrowserGallery(): Promise<void> {
    const { saved } = await Collector.forget({ store: BROWSER_GALLERY });
    this.hasBrowserGallery &&= !saved;
    this.#changed();
  }

  #followConsent(collector: Collector): void {
    const { account, consent, trouble } = this.visit;
    // A request that failed is no withdrawal, and no reason to start again after one.
    if (account === undefined || trouble) return;
    if (this.#consent && this.#consent !== consent) collector.reset();
    this.#consent = consent;
    if (consent) collector.start();
    else if (collector.running || collector.resumable) void this.forget();
    this.#changed();
  }

  #handIn(): void {
    if (!this.collector?.progress().seconds) return;
    const send = async (sample?: string) =>
      sample && call('movement', { sample }, this.visit.account?.name);
    // On a failure the movement stays here, and goes with the next request.
    this.withSample(send).catch(() => {});
  }

  #changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}

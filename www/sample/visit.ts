// All that these pages do with Cursorprint: it observes while the signed-in account has agreed.
import { Collector, type Span } from 'cursorprint/collect';
import { call } from './api.ts';
import type { Account } from './protocol.ts';

const STORE = 'small-plot-shop';
/** Where this site kept templates in the browser, before it had a server. */
const BROWSER_GALLERY = 'small-plot';

/** Who is signed in, and what is observed of them. Fires `change`. */
export class Visit extends EventTarget {
  account: Account | null = null;
  /** Missing if it could not be loaded. The shop then works by password. */
  collector: Collector | undefined;
  hasBrowserGallery = false;

  async open(): Promise<void> {
    const [account, collector, databases] = await Promise.allSettled([
      call('account', {}),
      Collector.load({ store: STORE, acrossPages: true }),
      Promise.resolve().then(() => indexedDB.databases()),
    ]);
    if (databases.status === 'fulfilled') {
      this.hasBrowserGallery = databases.value.some(({ name }) => name === BROWSER_GALLERY);
    }
    if (collector.status === 'fulfilled') this.#follow(collector.value);
    await this.become(account.status === 'fulfilled' ? account.value : null);
    for (const result of [account, collector])
      if (result.status === 'rejected') throw result.reason;
  }

  /** Takes the server's word on who this is, and starts or ends the observing to match. */
  async become(account: Account | null): Promise<void> {
    const { collector } = this;
    const sameConsent = account?.agreed && account.name === (this.account ?? account).name;
    this.account = account;
    if (!sameConsent && (collector?.running || collector?.resumable)) await collector.forget();
    if (account?.agreed) collector?.start();
    this.#changed();
  }

  /** The movement so far, for the server, if consent still stands. It may have ended elsewhere. */
  async sample(span: Span): Promise<string | undefined> {
    await this.become(await call('account', {}));
    if (!this.collector?.running) return undefined;
    return btoa(String.fromCharCode(...this.collector.sample({ span })));
  }

  /** Movement counts once. What the server has seen would be refused as a replay. */
  discardMovement(): void {
    this.collector?.reset();
    this.#changed();
  }

  /** Withdraws consent, and erases what the server and this browser hold. */
  async withdraw(): Promise<void> {
    this.collector?.stop();
    try {
      if (this.account) this.account = await call('withdraw', {});
    } finally {
      await Collector.forget({ store: STORE });
      const { saved } = await Collector.forget({ store: BROWSER_GALLERY });
      this.hasBrowserGallery &&= !saved;
      this.#changed();
    }
  }

  #follow(collector: Collector): void {
    this.collector = collector;
    collector.addEventListener('progress', () => this.#changed());
    // Another tab has signed out, or withdrawn.
    collector.addEventListener('forget', async () => {
      this.account = await call('account', {}).catch(() => this.account);
      this.#changed();
    });
    // Another device may have, while this page was out of sight.
    document.addEventListener('visibilitychange', async () => {
      if (document.hidden || !collector.running) return;
      const account = await call('account', {}).catch(() => this.account);
      if (collector.running) await this.become(account);
    });
  }

  #changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}

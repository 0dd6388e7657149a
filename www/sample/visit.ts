import { backOff, call, Refused } from './api.ts';
import type { Account, Calls } from './protocol.ts';
import { noteWithdrawal, sendWithdrawals, unsentWithdrawals } from './withdrawals.ts';

/** Who is signed in, by the server's word. Fires `change`. */
export class Visit extends EventTarget {
  /** `null` for nobody, and `undefined` while that is not known. */
  account: Account | null | undefined;
  /** Why the server could not be asked. It is asked again until it answers. */
  trouble = '';
  #version = 0;
  /** Whom the person at this page takes to be signed in. Another tab's sign-in does not change it. */
  #expected: string | undefined;

  open(): Promise<void> {
    // A page that Back brings from the browser's cache must show nothing of the last customer.
    addEventListener('pagehide', () => this.become(undefined));
    addEventListener('pageshow', ({ persisted }) => persisted && this.refresh());
    // Another tab or device may have signed out, or withdrawn.
    addEventListener('focus', () => this.refresh());
    document.addEventListener('visibilitychange', () => document.hidden || this.refresh());
    return this.refresh();
  }

  /** The consent that stands. One that was withdrawn here does not, whatever the server thinks. */
  get consent(): string | undefined {
    const consent = this.account?.consent;
    return consent && !unsentWithdrawals().includes(consent) ? consent : undefined;
  }

  /** Takes the outcome of something that was done on this page. */
  become(account: Visit['account']): void {
    this.#expected = undefined;
    this.#show(account);
  }

  /** Sends what was withdrawn, and asks who is signed in. It resolves after the first try. */
  async refresh(failures = 0): Promise<void> {
    const version = ++this.#version;
    const isLatest = () => version === this.#version;
    try {
      await sendWithdrawals();
      const account = await call('account', {});
      if (isLatest()) this.#show(account);
    } catch (error) {
      if (!isLatest()) return;
      this.trouble = (error as Error).message;
      this.dispatchEvent(new Event('change'));
      void backOff(failures).then(() => (isLatest() ? this.refresh(failures + 1) : undefined));
    }
  }

  /** Does what the person asked for. The server refuses if another account is signed in by now. */
  async act<K extends keyof Calls>(name: K, body: Calls[K][0]) {
    try {
      return await call(name, body, this.#expected);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await this.refresh();
      this.#expected = this.account?.name;
      throw error;
    }
  }

  /** Ends the consent in this browser at once. The next `refresh()` that gets through erases. */
  withdraw(): void {
    if (this.account?.consent) noteWithdrawal(this.account.consent);
  }

  #show(account: Visit['account']): void {
    this.#version += 1;
    this.#expected ??= account?.name;
    this.account = account;
    this.trouble = '';
    this.dispatchEvent(new Event('change'));
  }
}

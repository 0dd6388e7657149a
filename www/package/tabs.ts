/** What one instance tells the others that use the same store. */
export type News = 'changed' | 'erased';

/** Keeps running instances in step, in any tab. */
export class Tabs {
  readonly #channel: string;
  readonly #id = Math.random();

  constructor(store: string) {
    this.#channel = `cursorprint:${store}`;
  }

  tell(news: News): void {
    const channel = new BroadcastChannel(this.#channel);
    channel.postMessage({ from: this.#id, news });
    channel.close();
  }

  hear(until: AbortSignal, listener: (news: News) => void): void {
    const channel = new BroadcastChannel(this.#channel);
    channel.onmessage = ({ data }) => data.from !== this.#id && listener(data.news);
    until.onabort = () => channel.close();
  }
}

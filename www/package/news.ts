// Keeps the instances that use one store in step: those of this page at once, others by broadcast.

import { attempt } from './attempt.ts';

export type News = 'changed' | 'erased';
type Listener = (news: News) => void;

type Channel = BroadcastChannel & { unref?(): void };

const stores = new Map<string, { channel?: Channel; listeners: Set<WeakRef<Listener>> }>();

/** Calls `listener` with the store's news, for as long as something else keeps it alive. */
export function hear(store: string, listener: Listener): void {
  join(store).listeners.add(new WeakRef(listener));
}

export function tell(store: string, news: News, except?: Listener): void {
  join(store).channel?.postMessage(news);
  deliver(store, news, except);
}

function deliver(store: string, news: News, except?: Listener): void {
  const { listeners } = join(store);
  for (const reference of listeners) {
    const listener = reference.deref();
    if (!listener) listeners.delete(reference);
    else if (listener !== except) listener(news);
  }
}

function join(store: string) {
  let joined = stores.get(store);
  if (!joined) {
    // Where cookies are blocked, Firefox refuses a channel, as it does storage.
    const channel = attempt(() => {
      const opened: Channel = new BroadcastChannel(`cursorprint:${store}`);
      opened.onmessage = ({ data }) => deliver(store, data);
      // In Node, an open channel would keep the process from ending.
      opened.unref?.();
      return opened;
    });
    joined = { channel, listeners: new Set() };
    stores.set(store, joined);
  }
  return joined;
}

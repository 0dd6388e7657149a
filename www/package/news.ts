// Keeps the instances that use one store in step: those of this page at once, others by broadcast.

export type News = 'changed' | 'erased';
type Listener = (news: News) => void;

const stores = new Map<string, { channel: BroadcastChannel; listeners: Set<WeakRef<Listener>> }>();

/** Calls `listener` with the store's news, for as long as something else keeps it alive. */
export function hear(store: string, listener: Listener): void {
  join(store).listeners.add(new WeakRef(listener));
}

export function tell(store: string, news: News, except?: Listener): void {
  join(store).channel.postMessage(news);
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
    const channel: BroadcastChannel & { unref?(): void } = new BroadcastChannel(
      `cursorprint:${store}`,
    );
    channel.onmessage = ({ data }) => deliver(store, data);
    // In Node, an open channel would keep the process from ending.
    channel.unref?.();
    joined = { channel, listeners: new Set() };
    stores.set(store, joined);
  }
  return joined;
}

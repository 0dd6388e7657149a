/** What one tab tells the others that use the same store. */
export type News = 'changed' | 'erased';

/** Reaches the instances that are running, in any tab. */
export function tellTabs(store: string, news: News): void {
  const channel = new BroadcastChannel(channelName(store));
  channel.postMessage(news);
  channel.close();
}

export function hearTabs(store: string, until: AbortSignal, hear: (news: News) => void): void {
  const channel = new BroadcastChannel(channelName(store));
  channel.onmessage = ({ data }) => hear(data);
  until.onabort = () => channel.close();
}

function channelName(store: string): string {
  return `cursorprint:${store}`;
}

import { inTime } from './patience.ts';

/** Asks the browser never to evict this origin's storage, and says whether that holds. */
export async function persist(): Promise<boolean> {
  // Chromium and Safari decide in silence. Firefox would prompt, and no feature test tells them
  // apart: https://developer.mozilla.org/docs/Web/API/Storage_API/Storage_quotas_and_eviction_criteria
  const silent = navigator.userAgent.includes('AppleWebKit');
  try {
    return await inTime(silent ? navigator.storage.persist() : navigator.storage.persisted());
  } catch {
    // Only a page of a secure context may ask, and no worker.
    return false;
  }
}

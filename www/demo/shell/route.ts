import { signal } from '@preact/signals';
import { showFromTop } from '../parts/layout';

export const VIEWS = { live: 'Live', replay: 'Replay', protect: 'Protect me', lab: 'Lab' };
export type View = keyof typeof VIEWS;

function viewInAddress(): View {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? (name as View) : 'live';
}

export const view = signal(viewInAddress());

/** Whether the visitor has gone back to where they were before a round. */
export const beforeRound = signal(history.state === 'before');

addEventListener('popstate', () => {
  view.value = viewInAddress();
  beforeRound.value = history.state === 'before';
  showFromTop();
});

/**
 * Gives rounds an entry in the history, so that Back stays on this page, whose memory holds them.
 * The entry holds nothing of a round: browsers write their history to disk.
 */
export function enterRound(): void {
  beforeRound.value = false;
  if (history.state === 'round') return;
  history.replaceState('before', '');
  history.pushState('round', '');
}

/** Leads to the result of the last round, even where Back has ended it. */
export function showRound(): void {
  if (view.value === 'live') enterRound();
  showFromTop();
}

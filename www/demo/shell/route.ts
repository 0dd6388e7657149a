import { signal } from '@preact/signals';

export const VIEWS = { live: 'Live', replay: 'Replay', protect: 'Protect me', lab: 'Lab' };
export type View = keyof typeof VIEWS;

function viewInAddress(): View {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? (name as View) : 'live';
}

export const view = signal(viewInAddress());

addEventListener('hashchange', () => {
  view.value = viewInAddress();
  showFromTop();
});

/** Moves the eye, the keyboard and a screen reader to the heading, once it has been drawn. */
export function showFromTop(): void {
  requestAnimationFrame(() => {
    scrollTo(0, 0);
    document.querySelector('h1')?.focus({ preventScroll: true });
  });
}

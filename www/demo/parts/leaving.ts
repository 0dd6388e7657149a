import { computed, effect } from '@preact/signals';

/** Makes the browser ask before the page is left or reloaded, whenever that would lose work. */
export function askBeforeLeaving(wouldLoseWork: () => boolean): void {
  const isAtStake = computed(wouldLoseWork);
  const ask = (event: Event) => event.preventDefault();
  // The listener is there only then, since it can keep a page out of the back/forward cache.
  effect(() => {
    if (isAtStake.value) addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  });
}

import { Cursorprint } from 'cursorprint';
import { clearLab, unsavedInLab } from '../lab/state';
import { adoptModel, intake } from '../live/model';
import { ownModel, people, recogniser } from '../live/recogniser';
import { playing, result } from '../live/round';
import { clearTicks } from '../live/ticks';
import { counted, listed } from '../parts/format';
import { clearSources } from '../replay/sources';
import { eraseStudies, participantsHere } from '../study/keeping';

/** Drops every round, file and model that this tab holds. */
function dropEvidence(): void {
  playing.value = null;
  result.value = null;
  clearTicks();
  clearSources();
  clearLab();
  intake.clear();
  if (ownModel.value) void adoptModel();
}

/** What an erasure would take that exists nowhere else, in words. */
export async function losses(): Promise<string[]> {
  const participants = await participantsHere().catch(() => []);
  const unsaved = participants.filter(({ isSaved }) => !isSaved).length;
  const names = listed(people.value.map(({ name }) => name));
  return [
    unsaved > 0 &&
      `The study recordings of ${counted(unsaved, 'participant')}, which have not been saved as a file`,
    ...unsavedInLab(),
    names && `What the page has learned about ${names}`,
    Boolean(result.value?.events.length) && 'Your last round',
  ].flatMap((loss) => loss || []);
}

export async function eraseEverything(): Promise<true> {
  const forgetting = (recogniser.value ?? Cursorprint).forget();
  dropEvidence();
  const [stored] = await Promise.all([forgetting, eraseStudies()]);
  if (!stored.saved) throw new Error(stored.reason);
  return true;
}

/** Makes this tab follow what is erased, here or in another. */
export function followErasures(): void {
  recogniser.state.subscribe(() => recogniser.value?.addEventListener('forget', dropEvidence));
  // A page that comes back from the browser's cache heard nothing. Any use makes it look.
  addEventListener('pageshow', () => recogniser.value?.progress());
}

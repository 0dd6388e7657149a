import { Cursorprint } from 'cursorprint';
import { clearLab } from '../lab/state';
import { adoptModel, intake } from '../live/model';
import { ownModel, people, recogniser } from '../live/recogniser';
import { playing, result } from '../live/round';
import { typedName } from '../live/teach';
import { clearSources } from '../replay/sources';
import { eraseStudies } from '../study/keeping';

/** Drops every round, file and model that this tab holds. */
function dropEvidence(): void {
  playing.value = null;
  result.value = null;
  typedName.value = '';
  clearSources();
  clearLab();
  intake.clear();
  if (ownModel.value) void adoptModel();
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
  people.subscribe((left) => {
    // A result holds the gallery that it was judged with.
    const round = result.peek();
    const held = round ? [...round.taught] : [];
    if (round?.enrolment?.outcome === 'learned') held.push(round.enrolment.name);
    if (held.some((name) => !left.some((person) => person.name === name))) result.value = null;
  });
}

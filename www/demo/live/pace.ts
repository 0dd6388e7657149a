// How long a round lasts. Seconds are those of activity, in which a pause counts for little.
import type { Cursorprint } from 'cursorprint';
import { namesEnrolled, verdictOf } from '../parts/verdict.ts';

/** Recognition gets better with the enrolment up to about here. */
export const TEACHING_SECONDS = 120;

/** A round that looks for somebody ends here at the latest. */
const SEARCH_SECONDS = 60;

/** Each look is another chance to be wrong, and the earliest are the least reliable. */
const FIRST_LOOK_SECONDS = 25;

/** The whole seconds that are still worth teaching, after so many. */
export function secondsToGo(taught: number): number {
  return Math.max(Math.round(TEACHING_SECONDS - taught), 0);
}

/** How far teaching has got, for somebody of whom `stored` seconds are known already. */
export function teachingShare(cursorprint: Cursorprint, stored: number): number {
  const { seconds, secondsNeeded } = cursorprint.progress();
  const toGo = Math.max(TEACHING_SECONDS - stored - seconds, secondsNeeded);
  return (stored + seconds) / (stored + seconds + toGo);
}

/** How far the search for an enrolled person has got. It is over once one is named. */
export function searchShare(cursorprint: Cursorprint): number {
  const { seconds } = cursorprint.progress();
  const sure = seconds >= FIRST_LOOK_SECONDS && namesEnrolled(verdictOf(cursorprint));
  return sure ? 1 : seconds / SEARCH_SECONDS;
}

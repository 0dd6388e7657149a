// How long a round lasts. Seconds are those of activity, in which a pause counts for little.
import type { Cursorprint } from 'cursorprint';
import { namesEnrolled, verdictOf } from '../parts/verdict.ts';

/** Recognition gets better with the enrolment up to about here. */
export const TEACHING_SECONDS = 120;

/** A round that looks for somebody ends here at the latest. */
const SEARCH_SECONDS = 60;

/** Each look is another chance to be wrong, so there are few, and none early. */
const FIRST_LOOK_SECONDS = 25;
const SECONDS_BETWEEN_LOOKS = 5;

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

/** Gives how far one search for an enrolled person has got. It is over once one is named. */
export function searching(cursorprint: Cursorprint): () => number {
  let [nextLook, sure] = [FIRST_LOOK_SECONDS, false];
  return () => {
    const { seconds } = cursorprint.progress();
    if (!sure && seconds >= nextLook) {
      nextLook = seconds + SECONDS_BETWEEN_LOOKS;
      sure = namesEnrolled(verdictOf(cursorprint));
    }
    return sure ? 1 : seconds / SEARCH_SECONDS;
  };
}

// How long a round lasts. Seconds are those of activity, in which a pause counts for little.
import type { Cursorprint } from 'cursorprint';
import { namesEnrolled, verdictOf } from '../parts/verdict.ts';

/** The first round is all that the page has when it first tries to recognise somebody. */
export const FIRST_ROUND_SECONDS = 60;

/** A round that looks for somebody ends here at the latest. */
export const SEARCH_SECONDS = 30;

/** Each look is another chance to be wrong, so there are few, and none early. */
const FIRST_LOOK_SECONDS = 20;
const SECONDS_BETWEEN_LOOKS = 5;

/** A round that carries on from an earlier one adds at least this much. */
const FURTHER_SECONDS = 20;

/** Gives how far a round has got, from 0 to 1. */
export type Pace = (cursorprint: Cursorprint) => number;

/** A round of a fixed length. */
export function lasting(seconds: number): Pace {
  let goal: number | undefined;
  return (cursorprint) => {
    const played = cursorprint.progress().seconds;
    goal ??= Math.max(seconds, played + FURTHER_SECONDS);
    return played / goal;
  };
}

/** A round that is over as soon as somebody who is remembered is named. */
export function searching(): Pace {
  let [nextLook, sure] = [FIRST_LOOK_SECONDS, false];
  return (cursorprint) => {
    const { seconds } = cursorprint.progress();
    if (!sure && seconds >= nextLook) {
      nextLook = seconds + SECONDS_BETWEEN_LOOKS;
      sure = namesEnrolled(verdictOf(cursorprint));
    }
    return sure ? 1 : seconds / SEARCH_SECONDS;
  };
}

// How long a round lasts. Seconds are those of activity, in which a pause counts for little.
import type { Cursorprint } from 'cursorprint';
import { namesEnrolled, verdictOf } from '../parts/verdict.ts';

/** The first round is all that the page has when it first tries to recognise somebody. */
export const FIRST_ROUND_SECONDS = 60;

/** A round that looks for somebody ends here at the latest. */
export const SEARCH_SECONDS = 30;

const SECONDS_BETWEEN_LOOKS = 2;

/** Each look is another chance to name a stranger, so the early ones allow fewer false accepts. */
const EARLY = { untilSeconds: 20, falseAccept: 0.001 };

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

/** A round that is over as soon as the page is sure of somebody who is remembered. */
export function searching(): Pace {
  let [nextLook, sure] = [0, false];
  return (cursorprint) => {
    const { seconds } = cursorprint.progress();
    if (!sure && seconds >= nextLook) {
      const isEarly = seconds < EARLY.untilSeconds;
      nextLook = Math.min(seconds + SECONDS_BETWEEN_LOOKS, isEarly ? EARLY.untilSeconds : Infinity);
      sure = isSure(cursorprint, isEarly ? EARLY.falseAccept : undefined);
    }
    return sure ? 1 : seconds / SEARCH_SECONDS;
  };
}

/** The library names nobody from too little movement, so no look can be too early. */
function isSure(cursorprint: Cursorprint, falseAccept: number | undefined): boolean {
  const verdict = verdictOf(cursorprint);
  if (verdict.decision === null || !namesEnrolled(verdict)) return false;
  const claim = cursorprint.verify(verdict.decision, { span: 'session', falseAccept });
  return claim.decision === 'accept';
}

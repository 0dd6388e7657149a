import type { Candidate, Cursorprint } from 'cursorprint';
import { verdictOf } from '../parts/verdict';
import type { Follower } from '../replay/follower';
import { everyCandidate, identifiedBy, isOwner, verdictOn } from '../replay/identity';
import type { Recording } from '../replay/recording';
import type { Defence } from './defences';

/** The movement as a site sees it under one defence, or under none. */
export interface Track {
  defence: Defence;
  follower: Follower;
}

/** Whose movement it is, if the page knows. Anybody else's match would say nothing about them. */
export function soughtBy(undefended: Cursorprint, recording?: Recording): Candidate | undefined {
  const candidates = everyCandidate(undefended);
  if (undefended.model.set === 'paper' && recording?.origin !== 'site') return candidates[0];
  if (!recording) return identifiedBy(verdictOf(undefended), undefended);
  const owner = candidates.find(isOwner(recording, undefended));
  return owner ?? identifiedBy(verdictOn(recording, undefended), undefended);
}

/** The probability that the recogniser gives them, or `null` while it ranks nobody. */
export function matchWith(cursorprint: Cursorprint, sought: Candidate): number | null {
  return everyCandidate(cursorprint).find(({ user }) => user === sought.user)?.probability ?? null;
}

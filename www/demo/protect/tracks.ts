import type { Candidate, Cursorprint } from 'cursorprint';
import { asVolunteer } from '../parts/ranking';
import type { Follower } from '../replay/follower';
import { everyCandidate, isOwner } from '../replay/identity';
import type { Recording } from '../replay/recording';
import type { Defence } from './defences';

/** The movement as a site sees it under one defence, or under none. */
export interface Track {
  defence: Defence | null;
  follower: Follower;
}

/** Whom a site would be looking for: the true person if the model knows them, else the nearest. */
export function soughtBy(undefended: Cursorprint, recording?: Recording): Candidate | undefined {
  const candidates = everyCandidate(undefended);
  return (recording && candidates.find(isOwner(recording, undefended))) ?? candidates[0];
}

/** What to call them in a sentence. */
export function nameOf(sought: Candidate | undefined, { model }: Cursorprint): string {
  if (!sought) return 'the nearest person';
  return model.reference && !sought.enrolled ? asVolunteer(sought.user) : sought.user;
}

/** The probability that the recogniser gives them, or `null` while it ranks nobody. */
export function matchWith(cursorprint: Cursorprint, sought: Candidate | undefined): number | null {
  return everyCandidate(cursorprint).find(({ user }) => user === sought?.user)?.probability ?? null;
}

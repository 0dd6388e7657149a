import type { Cursorprint } from 'cursorprint';

const EVERYBODY = 1_000_000;

import type { Follower } from '../replay/follower';
import type { Defence } from './defences';

/** The movement as a site sees it under one defence, or under none. */
export interface Track {
  defence: Defence | null;
  follower: Follower;
}

/** Whom a site would be looking for: the true person if the model knows them, else the nearest. */
export function soughtBy(undefended: Cursorprint, user: string | null): string | undefined {
  if (user !== null && undefended.model.people.includes(user)) return user;
  return undefended.verdict({ span: 'session', top: 1 }).candidates[0]?.user;
}

/** The probability that the recogniser gives `user`, or `null` while it ranks nobody. */
export function matchWith(cursorprint: Cursorprint, user: string | undefined): number | null {
  const { candidates } = cursorprint.verdict({ span: 'session', top: EVERYBODY });
  return candidates.find((candidate) => candidate.user === user)?.probability ?? null;
}

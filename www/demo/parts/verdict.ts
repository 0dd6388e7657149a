import type { Cursorprint, Verdict } from 'cursorprint';

/** The one verdict behind every text about some movement, in Live and in Replay alike. */
export function verdictOf(cursorprint: Cursorprint): Verdict {
  return cursorprint.verdict({ span: 'session', among: 'all' });
}

/** Whether the verdict names somebody who was taught to this browser. */
export function namesEnrolled({ decision, candidates }: Verdict): boolean {
  return candidates.some(({ user, enrolled }) => enrolled && user === decision);
}

/**
 * Whether the hand's and the computer's evidence explain a name. The forest that names people can
 * overrule them, and then they are not what the name rests on.
 */
export function isExplained({ decision, hand, computer }: Verdict): boolean {
  return decision !== null && (hand ?? 0) + (computer ?? 0) > 0;
}

/** The heading of whatever the paper's method says. */
export const FORCED_GUESS = 'The paper’s method: a forced guess';

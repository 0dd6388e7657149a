import type { Cursorprint, Verdict } from 'cursorprint';

export type Among = 'enrolled' | 'all';

/**
 * The one verdict behind every text about some movement. The shipped model's volunteers are named
 * only `among` all, which is for their own recordings: anybody else is none of them.
 */
export function verdictOf(cursorprint: Cursorprint, among: Among = 'enrolled'): Verdict {
  return cursorprint.verdict({ span: 'session', among });
}

/** Whether the verdict names somebody whom this browser remembers. */
export function namesEnrolled({ decision, candidates }: Verdict): boolean {
  return candidates.some(({ user, enrolled }) => enrolled && user === decision);
}

/** Whether the movement was fit to be compared, whatever came of that. */
export function wasJudged({ reason }: Verdict): boolean {
  return reason === null || reason === 'stranger';
}

/**
 * Whether the hand's and the computer's evidence explain a name. The forest that names people can
 * overrule them, and then they are not what the name rests on.
 */
export function isExplained({ decision, hand, computer }: Verdict): boolean {
  return decision !== null && (hand ?? 0) + (computer ?? 0) > 0;
}

/** The heading of whatever the paper's method says. */
export const FORCED_GUESS = 'The paper’s method, which has to guess';

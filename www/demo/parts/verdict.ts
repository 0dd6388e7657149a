import type { Cursorprint, Verdict } from 'cursorprint';

/**
 * The one verdict behind every text about some movement, in Live and in Replay alike. Somebody
 * taught to this browser comes first, and then the model's own people may be named.
 */
export function verdictOf(cursorprint: Cursorprint, top = 5): Verdict {
  const asked = { span: 'session', top } as const;
  const ofEnrolled = cursorprint.verdict(asked);
  return ofEnrolled.decision === null
    ? cursorprint.verdict({ ...asked, among: 'all' })
    : ofEnrolled;
}

/** Whether the verdict names somebody who was taught to this browser. */
export function namesEnrolled({ decision, candidates }: Verdict): boolean {
  return candidates.some(({ user, enrolled }) => enrolled && user === decision);
}

/** The heading of whatever the paper's method says. */
export const FORCED_GUESS = 'The paper’s method: a forced guess';

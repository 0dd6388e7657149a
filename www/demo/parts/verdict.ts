import type { Cursorprint, Verdict } from 'cursorprint';

export const EVERYBODY = 1_000_000;

/**
 * The one verdict behind every text about some movement, in Live and in Replay alike. Whoever it
 * names is its first candidate.
 */
export function verdictOf(cursorprint: Cursorprint): Verdict {
  const ask = (top: number) => cursorprint.verdict({ span: 'session', among: 'all', top });
  const verdict = ask(5);
  const { decision, candidates } = verdict;
  if (decision === null || decision === candidates[0]?.user) return verdict;

  // Somebody enrolled is named ahead of the model's people, even of nearer ones. The ranking is
  // then of the enrolled alone, as the decision was.
  const enrolled = ask(EVERYBODY).candidates.filter((candidate) => candidate.enrolled);
  const named = enrolled.find(({ user }) => user === decision);
  if (!named) return verdict;
  const total = enrolled.reduce((sum, { probability }) => sum + probability, 0);
  const ranked = [named, ...enrolled.filter((other) => other !== named)].map((candidate) => ({
    ...candidate,
    probability: total > 0 ? candidate.probability / total : Number(candidate === named),
  }));
  return { ...verdict, hand: named.hand, computer: named.computer, candidates: ranked.slice(0, 5) };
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

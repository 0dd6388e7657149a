import type { Cursorprint } from 'cursorprint';

/** How a round compares with one person who is remembered. */
export interface Match {
  name: string;
  /** The library's score, less the score that it takes to be accepted. `null` if it cannot judge. */
  margin: number | null;
  /** Whether the round is likelier to be from somebody else than from them. */
  isFar: boolean;
}

export function matchesOf(cursorprint: Cursorprint, people: { name: string }[]): Match[] {
  if (cursorprint.model.set === 'paper') return [];
  return people.map(({ name }) => {
    const { score, threshold } = cursorprint.verify(name, { span: 'session' });
    return { name, margin: threshold === null ? null : score - threshold, isFar: score < 0 };
  });
}

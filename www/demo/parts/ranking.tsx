import type { Candidate, Verdict } from 'cursorprint';
import { percent } from './format';
import { Bar } from './layout';
import { namesEnrolled } from './verdict';

/** The one name of a candidate on every view. The model's `volunteers` may share one with the enrolled. */
export function nameOf(
  { user, enrolled }: Pick<Candidate, 'user' | 'enrolled'>,
  volunteers: boolean | undefined,
): string {
  return volunteers && !enrolled ? `Volunteer ${user.replace(/^user(?=\d)/, '')}` : user;
}

interface Props {
  verdict: Verdict;
  /** A candidate to highlight, beside whoever is named and is remembered by this browser. */
  marked?: Candidate | undefined;
  /** Whether the model's people are to be told from the visitor's own, who may have their names. */
  volunteers?: boolean | undefined;
  /** Whether to give only the order, where the people listed cannot be the answer. */
  orderOnly?: boolean;
  places?: number;
}

/**
 * The nearest people, with empty places until there are any, so that nothing jumps. There are
 * figures only where one of the model's people is named. A stranger can resemble one person far
 * more than all the others, and somebody remembered is put first whoever else was nearer.
 */
export function Ranking({ verdict, marked, volunteers, orderOnly, places = 5 }: Props) {
  const { candidates, decision } = verdict;
  const rows = Array.from({ length: places }, (_, place) => candidates[place]);
  const hasFigures = decision !== null && !namesEnrolled(verdict);
  return (
    <ol class={hasFigures ? 'ranking' : 'ranking unnamed'} aria-label="Nearest people">
      {rows.map((candidate, place) => {
        if (!candidate) {
          return (
            <li key={place} aria-hidden="true">
              <span>–</span>
              <Bar share={0} />
            </li>
          );
        }
        const { user, enrolled, probability } = candidate;
        const name = nameOf(candidate, volunteers);
        const isMarked = user === marked?.user || (enrolled && user === decision);
        return (
          <li key={place}>
            <span class="name" data-user={user}>
              {isMarked ? <mark>{name}</mark> : name}
            </span>
            {!orderOnly && !namesEnrolled(verdict) && <Bar share={probability} />}
            <span class="number">{hasFigures && percent(probability)}</span>
          </li>
        );
      })}
    </ol>
  );
}

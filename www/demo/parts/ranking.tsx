import type { Verdict } from 'cursorprint';
import { percent } from './format';
import { Bar } from './layout';

/** A probability of exactly 1 is the arithmetic's rounding, and no certainty. */
const SUREST = 0.999;

interface Props {
  verdict: Verdict;
  /** Somebody to highlight, beside whoever is named and was taught to this browser. */
  marked?: string | null | undefined;
  places?: number;
}

/**
 * The nearest people, with empty places until there are any, so that nothing jumps. Without a name
 * there are no figures: a stranger can resemble one person far more than all the others.
 */
export function Ranking({ verdict: { candidates, decision }, marked, places = 5 }: Props) {
  const rows = Array.from({ length: places }, (_, place) => candidates[place]);
  return (
    <ol class={decision === null ? 'ranking unnamed' : 'ranking'} aria-label="Nearest people">
      {rows.map((candidate, place) => {
        if (!candidate) {
          return (
            <li key={place} class="vacant" aria-hidden="true">
              <span>–</span>
              <Bar share={0} />
            </li>
          );
        }
        const { user, enrolled, probability } = candidate;
        return (
          <li key={place}>
            <span class="name">
              {user === marked || (enrolled && user === decision) ? <mark>{user}</mark> : user}
            </span>
            <Bar share={probability} />
            <span class="number">
              {decision !== null && percent(Math.min(probability, SUREST))}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

import type { Candidate } from 'cursorprint';
import { percent } from './format';
import { Bar } from './layout';

interface Props {
  candidates: Candidate[];
  /** Somebody to highlight. By default, whoever was enrolled on this page. */
  marked?: string | null | undefined;
  places?: number;
}

/** The nearest people, with empty places until there are any, so that nothing jumps. */
export function Ranking({ candidates, marked, places = 5 }: Props) {
  const rows = Array.from({ length: places }, (_, place) => candidates[place]);
  return (
    <ol class="ranking" aria-label="Nearest people">
      {rows.map((candidate, place) =>
        candidate ? (
          <li key={place}>
            <span class="name" title={candidate.user}>
              {candidate.enrolled || candidate.user === marked ? (
                <mark>{candidate.user}</mark>
              ) : (
                candidate.user
              )}
            </span>
            <Bar share={candidate.probability} />
            <span class="number">{percent(candidate.probability)}</span>
          </li>
        ) : (
          <li key={place} class="vacant" aria-hidden="true">
            <span>–</span>
            <Bar share={0} />
          </li>
        ),
      )}
    </ol>
  );
}

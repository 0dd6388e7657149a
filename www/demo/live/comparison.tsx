import { Evidence } from '../parts/evidence';
import { percent } from '../parts/format';
import { Bar, Panel } from '../parts/layout';
import { isExplained, namesEnrolled } from '../parts/verdict';
import type { Match } from './matches';
import { RATES } from './rates';
import { ownModel } from './recogniser';
import type { Result } from './round';

/** The bar shows scores this far below and above the one that it takes to be accepted. */
const [BELOW, ABOVE] = [9, 3];

const HOW_OFTEN = `In a test on the ${RATES.people} volunteers of the SapiMouse study, ${percent(RATES.greetedWithinTwo)} were recognised within two rounds if they said who they were after a miss, and ${percent(RATES.strangersGreeted)} of strangers were given their name. Among ${RATES.sharing.people} people who shared one trackpad, ${percent(RATES.sharing.strangersGreeted)} of strangers were.`;

function likeness({ name, margin, isFar }: Match, named: string | null): string {
  if (name === named) return 'Recognised';
  if (margin === null) return 'Cannot say';
  return isFar ? 'Not alike' : 'Alike, but not sure';
}

/** A round beside each person who was remembered. It gives no percentage: none would be true. */
export function Comparison({ result: { matches, verdict } }: { result: Result }) {
  return (
    <>
      <Panel title="Who it looked for" name="checks">
        <ul class="people">
          {matches.map((match) => (
            <li key={match.name}>
              <strong>{match.name}</strong>
              <span>{likeness(match, verdict.decision)}</span>
              <span class="gauge" style={{ '--line': percent(BELOW / (BELOW + ABOVE)) }}>
                <Bar share={((match.margin ?? -BELOW) + BELOW) / (BELOW + ABOVE)} />
              </span>
            </li>
          ))}
        </ul>
        <p class="small">
          The bar shows how alike the movement is. A name takes about as much as the red line.
        </p>
        <p class="small">
          A wrong name is always possible.{' '}
          {ownModel.value ? 'The Lab measures how often your model gives one.' : HOW_OFTEN}
        </p>
      </Panel>
      {namesEnrolled(verdict) && isExplained(verdict) && (
        <Panel title="What gave you away">
          <Evidence {...verdict} />
          <p class="small">
            Your hand shapes each reach and click. Your computer adds its own rhythm: how often and
            how finely it reports the mouse.
          </p>
        </Panel>
      )}
    </>
  );
}

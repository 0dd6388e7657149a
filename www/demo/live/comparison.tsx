import { Evidence } from '../parts/evidence';
import { percent } from '../parts/format';
import { Bar, Fold, Panel } from '../parts/layout';
import { isExplained, namesEnrolled } from '../parts/verdict';
import type { Match } from './matches';
import { HOW_OFTEN } from './rates';
import { ownModel } from './recogniser';
import type { Result } from './round';

/** The bar shows scores this far below and above the one that it takes to be accepted. */
const [BELOW, ABOVE] = [9, 3];

function likeness({ name, margin, isFar }: Match, named: string | null): string {
  if (name === named) return 'Recognised';
  if (margin === null) return 'Cannot say';
  return isFar ? 'Not alike' : 'Alike, but not sure';
}

/** A round beside each person who was remembered. It gives no percentage: none would be true. */
export function Comparison({ result: { matches, verdict, purpose } }: { result: Result }) {
  return (
    <>
      <Panel title="Who it looked for" name="checks">
        <ul class="people stack">
          {matches.map((match) => (
            <li key={match.name} class="stack tight">
              <strong>{match.name}</strong>
              <span>{likeness(match, verdict.decision)}</span>
              <span class="gauge" style={{ '--line': percent(BELOW / (BELOW + ABOVE)) }}>
                <Bar share={((match.margin ?? -BELOW) + BELOW) / (BELOW + ABOVE)} />
              </span>
            </li>
          ))}
        </ul>
        <p class="small">
          The longer the bar, the more alike the movement. The page gives no name until the bar has
          passed the red mark.
        </p>
        <p class="small">
          A wrong name is always possible.
          {ownModel.value && ' The Lab measures how often your model gives one.'}
        </p>
        {!ownModel.value && purpose.kind !== 'elsewhere' && (
          <Fold title="How often is it right?">
            {HOW_OFTEN.map((text) => (
              <p key={text} class="small">
                {text}
              </p>
            ))}
          </Fold>
        )}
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

import type { Trait } from 'cursorprint';
import { percent } from '../parts/format';
import { figureOf, WORDINGS } from '../parts/traits';

const SHOWN = 3;

/** The traits that are most unusual among the `known` people of the model. */
export function Habits({ traits, known }: { traits: Trait[]; known: number }) {
  return (
    <ul class="columns" data-panel="traits">
      {traits.slice(0, SHOWN).map((trait) => (
        <Habit key={trait.name} trait={trait} known={known} />
      ))}
    </ul>
  );
}

function Habit({ trait, known }: { trait: Trait; known: number }) {
  const { percentile } = trait;
  const wording = WORDINGS[trait.name];
  if (!wording) return null;
  const share = Math.max(percentile, 1 - percentile);
  const passed = Math.round(share * known);
  const others = passed === known ? `all ${known}` : `${passed} of the ${known}`;
  return (
    <li class="panel stack habit">
      <h3>
        {percentile < 0.5 ? wording.low : wording.high} than{' '}
        {known > 0 ? others : `${percent(share)} of them`}.
      </h3>
      <p>
        {figureOf(trait)}
        {wording.unit} {wording.of}
      </p>
      <span class="scale hand" aria-hidden="true">
        <span style={{ left: `calc(0.5rem + ${percentile} * (100% - 1rem))` }} />
      </span>
    </li>
  );
}

import type { Trait } from 'cursorprint';
import { figureOf, habitOf, WORDINGS } from '../parts/traits';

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
  return (
    <li class="panel stack tight level">
      <h3>{habitOf(trait, known)}</h3>
      <p class="aside">
        {figureOf(trait)}
        {wording.unit} {wording.of}
      </p>
      <span class="scale" aria-hidden="true">
        <span class="dot" style={{ marginLeft: `calc(${percentile} * (100% - 1rem))` }} />
      </span>
      <span class="row apart small" aria-hidden="true">
        <span>{wording.ends[0]}</span>
        <span>{wording.ends[1]}</span>
      </span>
    </li>
  );
}

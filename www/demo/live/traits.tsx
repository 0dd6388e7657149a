import type { Trait } from 'cursorprint';
import { amount } from '../parts/format';
import { Chapter } from '../parts/layout';

interface Wording {
  low: string;
  high: string;
  /** What the value is, with `#` in its place. */
  measure: string;
  /** The ends of the scale that it is measured on. Whatever lies beyond reads as the end. */
  least?: number;
  most?: number;
}

const WORDINGS: Record<string, Wording> = {
  speed: { low: 'You move more slowly', high: 'You move faster', measure: '# pixels a second' },
  'click-hold': {
    low: 'You let go of the button sooner',
    high: 'You hold the button down longer',
    measure: '# ms from press to release',
    least: 22,
    most: 378,
  },
  'double-click-gap': {
    low: 'You double-click faster',
    high: 'You double-click more slowly',
    measure: '# ms between the two clicks',
    least: 22,
    most: 378,
  },
  'pause-before-click': {
    low: 'You hesitate less before a click',
    high: 'You hesitate longer before a click',
    measure: '# ms at rest',
    most: 1000,
  },
  reaction: {
    low: 'You set off sooner after a click',
    high: 'You linger longer after a click',
    measure: '# ms until you move again',
    most: 1250,
  },
  homing: {
    low: 'You settle on a target faster',
    high: 'You take longer to settle on a target',
    measure: '# ms in the last 20 pixels',
    most: 1250,
  },
  detour: {
    low: 'You take a straighter path',
    high: 'You take a more winding path',
    measure: '#% longer than a straight line',
    most: 200,
  },
  overshoot: {
    low: 'You overshoot less',
    high: 'You overshoot more',
    measure: '#% past the target',
    most: 40,
  },
};

const SHOWN = 3;

export function Traits({ traits, known }: { traits: Trait[]; known: number }) {
  if (traits.length === 0) return null;
  return (
    <Chapter
      title="What stands out"
      intro={`Your most unusual habits in this round, beside the ${known} people the model learned from. Your mouse and your screen shape these too.`}
    >
      <ul class="columns" data-panel="traits">
        {traits.slice(0, SHOWN).map((trait) => (
          <Habit key={trait.name} {...trait} known={known} />
        ))}
      </ul>
    </Chapter>
  );
}

/** A mean this near an end of its scale is mostly made of values that were cut off there. */
const NEAR_END = 1.25;

function reading(value: number, { least = 0, most = Infinity }: Wording): string {
  if (value < least * NEAR_END) return `Under ${amount(Math.floor(value) + 1)}`;
  if (value > most / NEAR_END) return `Over ${amount(Math.ceil(value) - 1)}`;
  return value < 0.1 ? 'Under 0.1' : amount(value, value < 10 ? 1 : 0);
}

function Habit({ name, value, percentile, known }: Trait & { known: number }) {
  const wording = WORDINGS[name];
  if (!wording) return null;
  const side = percentile < 0.5 ? 'low' : 'high';
  const passed = Math.round(Math.max(percentile, 1 - percentile) * known);
  return (
    <li class="panel stack step">
      <h3>
        {wording[side]} than {passed === known ? 'all' : `${passed} of the`} {known}.
      </h3>
      <p>{wording.measure.replace('#', reading(value, wording))}</p>
      <span class="scale hand" aria-hidden="true">
        <span style={{ left: `calc(0.5rem + ${percentile} * (100% - 1rem))` }} />
      </span>
    </li>
  );
}

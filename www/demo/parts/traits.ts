// The library's traits in everyday words, so that each has one name and one figure on every panel.
import type { Trait } from 'cursorprint';
import { amount, percent } from './format';

interface Wording {
  low: string;
  high: string;
  /** The labels at the low and the high end of its scale. */
  ends: [string, string];
  unit: string;
  /** What the figure is, to follow it and its unit. */
  of: string;
  /** The ends of the scale that it is measured on. Whatever lies beyond reads as the end. */
  least?: number;
  most?: number;
}

export const WORDINGS: Record<string, Wording> = {
  speed: {
    low: 'You move more slowly',
    high: 'You move faster',
    ends: ['slower', 'faster'],
    unit: ' pixels a second',
    of: 'is your typical speed',
  },
  'click-hold': {
    low: 'You let go of the button sooner',
    high: 'You hold the button down longer',
    ends: ['shorter', 'longer'],
    unit: ' milliseconds',
    of: 'from press to release',
    least: 22,
    most: 378,
  },
  'double-click-gap': {
    low: 'You double-click faster',
    high: 'You double-click more slowly',
    ends: ['faster', 'slower'],
    unit: ' milliseconds',
    of: 'between the two clicks',
    least: 22,
    most: 378,
  },
  'pause-before-click': {
    low: 'You hesitate less before a click',
    high: 'You hesitate longer before a click',
    ends: ['shorter', 'longer'],
    unit: ' milliseconds',
    of: 'at rest',
    most: 1000,
  },
  reaction: {
    low: 'You set off sooner after a click',
    high: 'You linger longer after a click',
    ends: ['sooner', 'later'],
    unit: ' milliseconds',
    of: 'until you move again',
    most: 1250,
  },
  homing: {
    low: 'You settle on a target faster',
    high: 'You take longer to settle on a target',
    ends: ['faster', 'slower'],
    unit: ' milliseconds',
    of: 'in the last 20 pixels',
    most: 1250,
  },
  detour: {
    low: 'You take a straighter path',
    high: 'You take a more winding path',
    ends: ['straighter', 'more winding'],
    unit: '%',
    of: 'longer than a straight line',
    most: 200,
  },
  overshoot: {
    low: 'You overshoot less',
    high: 'You overshoot more',
    ends: ['less', 'more'],
    unit: '%',
    of: 'past the target',
    most: 40,
  },
};

/** A mean this near an end of its scale is mostly made of values that were cut off there. */
const NEAR_END = 1.25;

export function figureOf({ name, value }: Trait): string {
  const { least = 0, most = Infinity } = WORDINGS[name] ?? {};
  if (value < least * NEAR_END) return `Under ${amount(Math.floor(value) + 1)}`;
  if (value > most / NEAR_END) return `Over ${amount(Math.ceil(value) - 1)}`;
  return value < 0.1 ? 'Under 0.1' : amount(value, value < 10 ? 1 : 0);
}

/** A trait as a sentence that sets it beside the `known` people of the model, or `null` if it has no words. */
export function habitOf({ name, percentile }: Trait, known: number): string | null {
  const wording = WORDINGS[name];
  if (!wording) return null;
  const share = Math.max(percentile, 1 - percentile);
  const passed = Math.round(share * known);
  const others = passed === known ? `all ${known}` : `${passed} of ${known}`;
  return `${percentile < 0.5 ? wording.low : wording.high} than ${known > 0 ? others : `${percent(share)} of`} people.`;
}

import evaluations from '../../../models/defences.json';

const WORDS: Record<string, [title: string, about: string]> = {
  none: ['No defence', 'The real trail, which any page can read.'],
  'coarse-clock': ['Coarse clock', 'It blurs the time of each move, as Firefox can.'],
  kloak: ['kloak', 'A privacy tool that delays each move at random.'],
  mousefaker: ['MouseFaker', 'A research tool that adds fake moves.'],
  'shield-light': ['Shield, light', 'Our own design. It shows only clicks and rests.'],
  shield: ['Shield', 'It also fakes the timing of your clicks.'],
  'shield-strong': ['Shield, strong', 'It also hides how you slip during a click.'],
};

/** None and then each defence, with what `cursorprint eval --defence` found on SapiMouse. */
export const DEFENCES = evaluations.map(
  ({ defence, retrained, undefended, clicks_alone, cost }) => {
    const [title, about] = WORDS[defence] ?? [defence, ''];
    return {
      /** The command line's name for it, and `undefined` for none. */
      name: defence === 'none' ? undefined : defence,
      title,
      about,
      /** The sessions that a model named after it was retrained on the defence. */
      prepared: retrained.session,
      unprepared: undefended.session,
      /** From where the clicks fell and roughly when, which a usable page must be told. */
      fromClicks: clicks_alone.session,
      /** The average delay of a move, in ms. */
      delay: cost.delay_ms,
      /** The average distance between the real pointer and the one a site sees, in px. */
      error: cost.error_px,
    };
  },
);

export type Defence = (typeof DEFENCES)[number];

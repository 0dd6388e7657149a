/** The defences by the command line's names, the existing ones first. */
export const DEFENCES = [
  {
    name: 'coarse-clock',
    title: 'Coarse clock',
    about: 'It blurs the time of each move, as Firefox can.',
  },
  { name: 'kloak', title: 'kloak', about: 'A privacy tool that delays each move at random.' },
  { name: 'mousefaker', title: 'MouseFaker', about: 'A research tool that adds fake moves.' },
  {
    name: 'shield-light',
    title: 'Shield, light',
    about: 'Our own design. It shows only clicks and rests.',
  },
  { name: 'shield', title: 'Shield', about: 'It also fakes the timing of your clicks.' },
  {
    name: 'shield-strong',
    title: 'Shield, strong',
    about: 'It also hides how you slip during a click.',
  },
] as const;

export type Defence = (typeof DEFENCES)[number];

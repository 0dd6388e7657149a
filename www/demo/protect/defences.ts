/** The defences by the command line's names, the existing ones first. */
export const DEFENCES = [
  { name: 'coarse-clock', title: 'Coarse clock', about: 'Rounds every time, as Firefox can.' },
  { name: 'kloak', title: 'kloak', about: 'Delays each event at random.' },
  { name: 'mousefaker', title: 'MouseFaker', about: 'Adds a fake move to each real one.' },
  {
    name: 'shield-light',
    title: 'Shield, light',
    about: 'Shows only clicks and pauses.',
  },
  { name: 'shield', title: 'Shield', about: 'Also makes up your rhythm.' },
  {
    name: 'shield-strong',
    title: 'Shield, strong',
    about: 'Also hides how a click slips.',
  },
] as const;

export type Defence = (typeof DEFENCES)[number];

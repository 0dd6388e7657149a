// What the form for reading data holds, and the reader's options that it stands for.
import type { Mapping } from '../worker/protocol.ts';
import { ROLES, TIME_UNITS } from './roles.ts';

export type Answers = Record<string, string>;

/** Stands in the form for the empty name, which says that the table has no such column. */
export const NO_COLUMN = '\n';

export const SETTINGS: Record<string, { label: string; choices?: object; example?: string }> = {
  unit: { label: 'Unit of time', choices: TIME_UNITS },
  decimal: { label: 'Decimal mark', choices: { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' } },
  units: {
    label: 'Unit of position',
    choices: {
      pixels: 'Pixels',
      height: 'Screen heights',
      share: 'From 0 to 1',
      norm: 'From −1 to 1',
    },
  },
  screen: { label: 'Screen size', example: '1920x1080' },
  layout: { label: 'Folder layout', example: '{user}/{day}/{task}' },
  sessions: { label: 'Only these sessions', example: '*3min' },
};

export const MEANINGS = {
  move: 'The pointer moved',
  press: 'A button went down',
  release: 'A button came up',
  click: 'A whole click',
  enter: 'The pointer came in',
  leave: 'The pointer left',
  interrupt: 'The recording broke off',
  scroll: 'The page scrolled',
  wheel: 'The wheel turned',
  menu: 'The right-click menu opened',
  touch: 'A finger touched',
  pen: 'A pen touched',
  ignore: 'Something to ignore',
};

/** The heading of the fields for those. */
export const MEANINGS_TITLE = 'What your event values mean';

/** Somebody who copies an example from the docs brings its shell's quotes along. */
const unquoted = (text = '') => text.trim().replace(/^(['"])(.*)\1$/, '$2');

export function mappingOf(form: Answers): Mapping {
  const chosen = Object.keys({ ...ROLES, ...SETTINGS }).flatMap((name) => {
    const answer = name in ROLES ? form[name] : unquoted(form[name]);
    return answer ? [[name, answer === NO_COLUMN ? '' : answer]] : [];
  });
  const listed = (name: string) =>
    unquoted(form[name])
      .split(',')
      .flatMap((item) => item.trim() || []);
  const words = Object.keys(MEANINGS).flatMap((meaning) =>
    listed(meaning).map((word) => [word, meaning]),
  );
  return {
    ...Object.fromEntries(chosen),
    header: listed('header'),
    labels: listed('label'),
    words: Object.fromEntries(words),
  };
}

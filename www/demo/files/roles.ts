import type { Role } from '../worker/protocol.ts';

/** What the page calls each role that a column can have. */
export const ROLES = {
  time: 'Time',
  x: 'X',
  y: 'Y',
  user: 'Person',
  session: 'Session',
  label: 'Task or day',
  event: 'Kind of event',
  button: 'Button',
  pressed: 'Button is down',
  width: 'Window width',
  height: 'Screen height',
  device: 'Device',
};

export const TIME_UNITS = {
  s: 'Seconds',
  ms: 'Milliseconds',
  us: 'Microseconds',
  '100ns': 'Ticks of 100 ns',
  ns: 'Nanoseconds',
};

const PRESSES = { press: 'A button went down', release: 'A button came up' };

/** What a value can mean, in each kind of column whose values are words. */
export const MEANINGS: Partial<Record<Role, Record<string, string>>> = {
  event: {
    move: 'The pointer moved',
    ...PRESSES,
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
  },
  button: {
    left: 'The left button',
    right: 'The right button',
    middle: 'Another button',
    none: 'No button',
    wheel: 'The wheel',
  },
  pressed: { press: 'Down', release: 'Up' },
};

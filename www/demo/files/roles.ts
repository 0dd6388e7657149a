/** What the form calls each role that a column can be chosen for. */
export const ROLES = {
  time: 'Time',
  x: 'X',
  y: 'Y',
  user: 'Person',
  session: 'Session',
  event: 'Kind of event',
  button: 'Button',
  pressed: 'Button is down',
  width: 'Window width',
};

export const TIME_UNITS = {
  s: 'Seconds',
  ms: 'Milliseconds',
  us: 'Microseconds',
  '100ns': 'Ticks of 100 ns',
  ns: 'Nanoseconds',
};

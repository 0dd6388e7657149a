// Callers in plain JavaScript have no compiler, and wasm would coerce a wrong value silently.

/** Gives a value back, or throws a `TypeError` that names it. */
export type Check<T> = (name: string, value: unknown) => T;

export function refuse(name: string, expected: string): never {
  throw new TypeError(`${name} must be ${expected}`);
}

export const text: Check<string> = (name, value) =>
  typeof value === 'string' ? value : refuse(name, 'a string');

export const flag: Check<boolean> = (name, value) =>
  typeof value === 'boolean' ? value : refuse(name, 'true or false');

export const count: Check<number> = (name, value) =>
  typeof value === 'number' && value >= 0 && Math.floor(value) === value
    ? Math.min(value, 2 ** 31)
    : refuse(name, 'a whole number, 0 or more');

export const share: Check<number> = (name, value) =>
  typeof value === 'number' && value > 0 && value < 1
    ? value
    : refuse(name, 'a number above 0 and below 1');

export function oneOf<const T extends string>(...choices: T[]): Check<T> {
  return (name, value) =>
    choices.find((choice) => choice === value) ?? refuse(name, `'${choices.join("' or '")}'`);
}

export const bytes: Check<Uint8Array> = (name, value) =>
  isA('Uint8Array', value) || isA('ArrayBuffer', value)
    ? new Uint8Array(value as ArrayBuffer)
    : refuse(name, 'a Uint8Array');

/** Checks an object of options. Each may be left out or `undefined`; any other key is refused. */
export function options<T>(given: unknown, checks: { [K in keyof T]: Check<T[K]> }): Partial<T> {
  if (given === undefined) return {};
  const known = Object.keys(checks).join(', ');
  if (!isA('Object', given)) refuse('options', `an object with any of: ${known}`);
  const checked: Partial<T> = {};
  for (const name of Object.keys(given as object)) {
    if (!Object.hasOwn(checks, name)) throw new TypeError(`${name} is no option; use ${known}`);
  }
  for (const name in checks) {
    const value = (given as T)[name];
    if (value !== undefined) checked[name] = checks[name](name, value);
  }
  return checked;
}

/** Refuses the arguments that a call has left over, which it would otherwise ignore. */
export function nothingMore(call: string, rest: unknown[]): void {
  if (rest.length > 0) throw new TypeError(`${call} takes no further argument`);
}

/** Unlike `instanceof`, this also holds for a value from another frame. */
export function isA(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

// Callers in plain JavaScript have no compiler, and wasm would coerce a wrong value silently.

export function text(name: string, value: string): string {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string`);
  return value;
}

export function count(name: string, value: number): number {
  if (!(value >= 0)) throw new TypeError(`${name} must be a number, 0 or more`);
  return Math.min(value, 2 ** 31);
}

/** Whether `value` is the first of two choices. */
export function isFirst<T extends string>(name: string, value: T, first: T, second: T): boolean {
  if (value !== first && value !== second) {
    throw new TypeError(`${name} must be '${first}' or '${second}'`);
  }
  return value === first;
}

export function bytes(name: string, value: Uint8Array | ArrayBuffer): Uint8Array {
  if (value?.byteLength === undefined) throw new TypeError(`${name} must be a Uint8Array`);
  return new Uint8Array(value);
}

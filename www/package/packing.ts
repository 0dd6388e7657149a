import type { Button, CursorEvent } from './types.ts';

// Events cross into wasm as five numbers each: time, kind, x, y, width. See src/web/packing.rs.
const FIELDS = 5;
const BUTTONS: Button[] = ['left', 'right', 'middle'];
const KINDS = ['move', 'press', 'release', 'enter', 'leave', 'interrupt'] as const;

/** Checks events and lays them out for wasm, in stable time order. */
export function pack(events: Iterable<CursorEvent>): Float64Array {
  const rows = Array.from(events, toRow).sort(([a], [b]) => a - b);
  const packed = new Float64Array(rows.length * FIELDS);
  for (const [index, row] of rows.entries()) packed.set(row, index * FIELDS);
  return packed;
}

function toRow(event: CursorEvent, index: number): [number, ...number[]] {
  const fields: Record<string, unknown> = { ...event };
  const refuse = (field: string, expected: string): never => {
    throw new TypeError(`Event ${index}: ${field} must be ${expected}, not ${fields[field]}`);
  };
  const number = (field: string) =>
    Number.isFinite(fields[field]) ? (fields[field] as number) : refuse(field, 'a finite number');
  const choice = (field: string, names: readonly unknown[]) =>
    names.includes(fields[field])
      ? names.indexOf(fields[field])
      : refuse(field, `one of ${names.join(', ')}`);

  const kind = choice('kind', KINDS);
  const button = kind === 1 || kind === 2 ? choice('button', BUTTONS) : 0;
  const [x, y] = kind < 3 ? [number('x'), number('y')] : [0, 0];
  const width = fields.width == null ? 0 : number('width');
  return [number('time'), kind * BUTTONS.length + button, x, y, width];
}

/** The reverse of `pack`. */
export function unpack(packed: Float64Array): CursorEvent[] {
  return Array.from({ length: packed.length / FIELDS }, (_, index) => {
    const [time, code = 0, x, y, width] = packed.subarray(index * FIELDS, (index + 1) * FIELDS);
    const kind = Math.floor(code / BUTTONS.length);
    return {
      time,
      kind: KINDS[kind],
      ...(kind < 3 && { x, y }),
      ...((kind === 1 || kind === 2) && { button: BUTTONS[code % BUTTONS.length] }),
      ...(width && { width }),
    } as CursorEvent;
  });
}

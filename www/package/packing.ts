import { refuse } from './arguments.ts';
import type { CursorEvent } from './types.ts';

// Events cross into wasm as five numbers each: time, kind, x, y, width. See src/web/packing.rs.
const FIELDS = 5;
const BUTTONS = ['left', 'right', 'middle'];
// In the order of `Kind::ALL`.
const KINDS: { kind: string; button?: string }[] = [
  { kind: 'move' },
  ...BUTTONS.flatMap((button) => ['press', 'release'].map((kind) => ({ kind, button }))),
  { kind: 'enter' },
  { kind: 'leave' },
  { kind: 'interrupt' },
];
const KINDS_WITH_POSITION = 7;

/** Checks events and lays them out for wasm, in stable time order. */
export function pack(events: Iterable<CursorEvent>): Float64Array {
  if (typeof events !== 'object' || !events?.[Symbol.iterator]) refuse('events', 'a list');
  const rows = [...events].map(toRow).sort((a, b) => a[0] - b[0]);
  const packed = new Float64Array(rows.length * FIELDS);
  for (const [index, row] of rows.entries()) packed.set(row, index * FIELDS);
  return packed;
}

function toRow(event: CursorEvent, index: number): [number, ...number[]] {
  const fields: Record<string, unknown> = Object(event);
  const fail = (problem: string): never => {
    throw new TypeError(`event ${index} ${problem}: ${JSON.stringify(event)}`);
  };
  const number = (field: string) =>
    Number.isFinite(fields[field]) ? Number(fields[field]) : fail(`needs a number as ${field}`);

  const code = KINDS.findIndex(
    ({ kind, button }) => kind === fields.kind && (!button || button === fields.button),
  );
  if (code < 0) fail('has an unknown kind or button');
  const position = code < KINDS_WITH_POSITION ? [number('x'), number('y')] : [0, 0];
  return [number('time'), code, ...position, fields.width == null ? 0 : number('width')];
}

/** The reverse of `pack`. */
export function unpack(packed: Float64Array): CursorEvent[] {
  return Array.from({ length: packed.length / FIELDS }, (_, index) => {
    const [time, code = 0, x, y, width] = packed.subarray(index * FIELDS, (index + 1) * FIELDS);
    const position = code < KINDS_WITH_POSITION && { x, y };
    return { time, ...KINDS[code], ...position, ...(width && { width }) } as CursorEvent;
  });
}

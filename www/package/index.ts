export { Cursorprint, type CursorprintEventMap } from './cursorprint.ts';
export type * from './results.ts';
export type * from './types.ts';

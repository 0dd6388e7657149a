export { Cursorprint } from './cursorprint.ts';
export type { CursorprintEventMap } from './emitter.ts';
export type * from './results.ts';
export type * from './types.ts';

import type { Button, CursorEvent } from './types.ts';

const BUTTONS = { left: 'Left', right: 'Right', middle: 'Other' };
const STATES = {
  move: 'Move',
  press: 'Pressed',
  release: 'Released',
  enter: 'Enter',
  leave: 'Leave',
  interrupt: 'Interrupt',
};

/** A recording in SapiMouse's five columns and `width`, which the command line reads. */
export function toCsv(events: CursorEvent[]): string {
  const held = new Set<Button>();
  const rows = events.map((event) => {
    if (event.kind === 'press') held.add(event.button);
    else if (event.kind === 'release') held.delete(event.button);
    else if (event.kind !== 'move') held.clear();

    const [button] = 'button' in event ? [event.button] : held;
    const state = event.kind === 'move' && button ? 'Drag' : STATES[event.kind];
    const position = 'x' in event ? `${event.x},${event.y}` : ',';
    return `${event.time},${button ? BUTTONS[button] : 'NoButton'},${state},${position},${event.width ?? ''}\n`;
  });
  return `client timestamp,button,state,x,y,width\n${rows.join('')}`;
}

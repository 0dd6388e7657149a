import { setTimeout } from 'node:timers/promises';
import type { Button, CursorEvent } from 'cursorprint';
import type { Page } from 'playwright-core';

const TYPES = { move: 'mouseMoved', press: 'mousePressed', release: 'mouseReleased' } as const;
const MASKS = { left: 1, right: 2, middle: 4 };

/** Where each page's last replay ended, so that the next never goes back in time. */
const clocks = new WeakMap<Page, number>();

/**
 * Sends a recording to Chromium as trusted input, with the recording's own gaps in time. Once
 * `isOver` holds, it stops at the first moment when no button is down. Unless `atItsPace`, the
 * events follow each other as fast as they can.
 */
export async function replay(
  page: Page,
  events: CursorEvent[],
  isOver = () => false,
  atItsPace = false,
): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  // With its inspector's overlay on, Chromium delivers each move at once, not at the next frame.
  await devtools.send('DOM.enable');
  if (!atItsPace) await devtools.send('Overlay.enable');
  const offset = Math.max(Date.now(), clocks.get(page) ?? 0) - (events[0]?.time ?? 0);
  const held = new Set<Button>();
  for (const event of events) {
    if (held.size === 0 && isOver()) break;
    if (!('x' in event)) continue;
    if (atItsPace) await setTimeout(event.time + offset - Date.now());
    if (event.kind === 'press') held.add(event.button);
    if (event.kind === 'release') held.delete(event.button);
    const [button = 'none'] = event.kind === 'move' ? held : [event.button];
    // Each send is awaited: in a burst, Chromium would merge the moves of a frame.
    await devtools.send('Input.dispatchMouseEvent', {
      type: TYPES[event.kind],
      x: event.x,
      y: event.y,
      button,
      buttons: [...held].reduce((mask, each) => mask | MASKS[each], 0),
      clickCount: event.kind === 'move' ? 0 : 1,
      timestamp: (event.time + offset) / 1000,
    });
    clocks.set(page, event.time + offset + 1000);
  }
  await devtools.detach();
}

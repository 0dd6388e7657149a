import type { CursorEvent } from 'cursorprint';

export const POINTER_OUTLINE = 'M0 0v17l4.4-4 3 6.8 2.8-1.2-3-6.7H13z';

/** A rectangle in the recording's own pixels. */
export type Frame = Record<'x' | 'y' | 'width' | 'height', number>;

const LEAST_SIDE_PX = 300;

/** The rectangle around all of `events`, with a margin. */
export function frameOf(events: readonly CursorEvent[]): Frame {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const event of events) {
    if (!('x' in event)) continue;
    [left, right] = [Math.min(left, event.x), Math.max(right, event.x)];
    [top, bottom] = [Math.min(top, event.y), Math.max(bottom, event.y)];
  }
  if (left > right) [left, top, right, bottom] = [0, 0, 0, 0];
  const width = Math.max(right - left, LEAST_SIDE_PX) * 1.08;
  const height = Math.max(bottom - top, LEAST_SIDE_PX) * 1.12;
  return { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
}

function Strokes({ events, past }: { events: readonly CursorEvent[]; past?: boolean }) {
  let [line, samples, presses, joined] = ['', '', '', false];
  for (const event of events) {
    if ('x' in event) {
      const point = `${event.x} ${event.y}`;
      line += (joined ? 'L' : 'M') + point;
      if (event.kind === 'move') samples += `M${point}h0`;
      if (event.kind === 'press') presses += `M${point}h0`;
    }
    joined = 'x' in event;
  }
  return (
    <g class={past ? 'past' : undefined}>
      <path class="line" d={line} />
      <path class="samples" d={samples} />
      <path class="presses" d={presses} />
    </g>
  );
}

interface Props {
  events: readonly CursorEvent[];
  /** How many of them have happened. */
  count?: number;
  /** How many of those to draw, counting back. */
  keep?: number;
  /** How many of those to draw at full strength. */
  fresh?: number;
  /** Without one, the trail is drawn in the viewport's own pixels. */
  frame?: Frame;
  pointer?: boolean;
  ink?: 'hand' | 'computer';
  label?: string;
}

/** A pointer's path: a dot for each sample, so that speed shows, and a larger one for each press. */
export function Trail(props: Props) {
  const { events, count = events.length, keep = 20_000, fresh = keep, frame, label } = props;
  const shown = events.slice(Math.max(count - keep, 0), count);
  const split = Math.max(shown.length - fresh, 0);
  const last = shown.at(-1);
  return (
    <svg
      class={`trail ${props.ink ?? 'hand'}`}
      viewBox={frame && `${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {split > 0 && <Strokes events={shown.slice(0, split + 1)} past />}
      <Strokes events={shown.slice(split)} />
      {props.pointer && frame && last && 'x' in last && (
        <path
          class="pointer"
          d={POINTER_OUTLINE}
          transform={`translate(${last.x} ${last.y}) scale(${frame.width / 700})`}
        />
      )}
    </svg>
  );
}

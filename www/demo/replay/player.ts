import { signal } from '@preact/signals';
import type { CursorEvent } from 'cursorprint';
import { useEffect, useMemo } from 'preact/hooks';

export const SPEEDS = [
  [1, '1×'],
  [4, '4×'],
  [16, '16×'],
  [Infinity, 'Instant'],
] as const;

export const speed = signal<number>(4);

/** A clock that runs over a recording. */
export class Player {
  readonly start: number;
  readonly duration: number;
  /** Milliseconds since the recording's first event. */
  readonly elapsed = signal(0);
  readonly playing = signal(false);
  #frame = 0;

  constructor(events: readonly CursorEvent[]) {
    this.start = events[0]?.time ?? 0;
    this.duration = (events.at(-1)?.time ?? 0) - this.start;
  }

  get ended(): boolean {
    return this.elapsed.value >= this.duration;
  }

  /** The time on the recording's clock. At the end, whatever a defence delayed has arrived too. */
  get time(): number {
    return this.ended ? Infinity : this.start + this.elapsed.value;
  }

  play(): void {
    if (this.ended) this.seek(0);
    this.playing.value = true;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A hidden tab gets no frames. Coming back carries on, and does not leap ahead.
      this.seek(this.elapsed.value + Math.min(Math.max(now - before, 1), 250) * speed.value);
      before = now;
      if (this.ended) this.pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.playing.value = false;
  }

  seek(elapsed: number): void {
    this.elapsed.value = Math.min(elapsed, this.duration);
  }
}

export function usePlayer(events: readonly CursorEvent[], from = 0): Player {
  const player = useMemo(() => {
    const created = new Player(events);
    created.seek(from);
    return created;
  }, [events, from]);
  useEffect(() => () => player.pause(), [player]);
  return player;
}

import type { ComponentChildren } from 'preact';
import { Button, Segments } from '../parts/controls';
import { clock } from '../parts/format';
import { type Player, SPEEDS, speed } from './player';

const SEEK_STEPS = 200;

/** Play, pause, seek and speed. `children` are drawn over the length of the recording. */
export function Transport({ player, children }: { player: Player; children?: ComponentChildren }) {
  const { duration } = player;
  const elapsed = player.elapsed.value;
  const playing = player.playing.value;
  return (
    <div class="transport row">
      <Button look="primary" onClick={() => (playing ? player.pause() : player.play())}>
        <svg viewBox="0 0 12 12" width="12" aria-hidden="true">
          <path d={playing ? 'M1 0h4v12H1zm6 0h4v12H7z' : 'M1 0l11 6-11 6z'} fill="currentColor" />
        </svg>
        {playing ? 'Pause' : 'Play'}
      </Button>
      <div class="timeline">
        {children}
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`${clock(elapsed)} of ${clock(duration)}`}
          max={SEEK_STEPS}
          value={duration ? (elapsed / duration) * SEEK_STEPS : SEEK_STEPS}
          onInput={(event) =>
            player.seek((event.currentTarget.valueAsNumber / SEEK_STEPS) * duration)
          }
        />
      </div>
      <span class="number small">
        {clock(elapsed)} / {clock(duration)}
      </span>
      <Segments
        label="Speed"
        hideLabel
        options={SPEEDS}
        value={speed.value}
        onChange={(chosen) => {
          speed.value = chosen;
        }}
      />
    </div>
  );
}

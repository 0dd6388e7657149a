import type { Cursorprint } from 'cursorprint';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../parts/controls';
import { amount } from '../parts/format';
import { Tail } from './tail';
import { Target } from './target';
import { type Place, positioned, randomTask } from './tasks';

interface Hit {
  /** How many targets it makes. */
  count: number;
  at: Place;
  ms: number;
  /** The shortest time so far, this one included. */
  bestMs: number;
}

const turnAt = (turn: number) => ({ turn, task: randomTask(), shownAt: performance.now() });

const inSeconds = (ms: number) => `${amount(ms / 1000, 2)} s`;

interface Props {
  cursorprint: Cursorprint;
  /** What to tell the player, beside the score. */
  children?: ComponentChildren;
}

/** Targets, one after another, for as long as the round lasts. */
export function Game({ cursorprint, children }: Props) {
  const [{ turn, task, shownAt }, setTurn] = useState(() => turnAt(0));
  const [hit, setHit] = useState<Hit | null>(null);
  const next = () => setTurn(turnAt(turn + 1));
  const score = () => {
    const ms = performance.now() - shownAt;
    const at = task.action === 'drag' ? task.dock : task.at;
    setHit({ count: (hit?.count ?? 0) + 1, at, ms, bestMs: Math.min(ms, hit?.bestMs ?? ms) });
    next();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the browser's menu away.
    <div class="game" tabIndex={-1} onContextMenu={(event) => event.preventDefault()}>
      <div class="playfield">
        {hit && <Splash key={`hit ${hit.count}`} {...hit} />}
        <Target key={turn} task={task} onDone={score} />
      </div>
      <div class="scoreboard">
        <dl>
          <dt>Cleared</dt>
          <dd>{hit?.count ?? 0}</dd>
          <dt>Best time</dt>
          <dd>{hit ? inSeconds(hit.bestMs) : '–'}</dd>
        </dl>
        <div class="news" role="status">
          {children}
        </div>
        <Button look="link" onClick={next}>
          Skip this target
        </Button>
      </div>
      <Tail cursorprint={cursorprint} />
    </div>
  );
}

/** Marks where the last target was, with the time that it took. */
function Splash({ count, at, ms, bestMs }: Hit) {
  const isRecord = count > 1 && ms === bestMs;
  return (
    <div class={isRecord ? 'splash record' : 'splash'} style={positioned(at)}>
      {isRecord && 'Best '}
      {inSeconds(ms)}
    </div>
  );
}

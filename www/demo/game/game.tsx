import type { Cursorprint } from 'cursorprint';
import { useState } from 'preact/hooks';
import { Shape } from './shape';
import { Tail } from './tail';
import { Target } from './target';
import { ACTIONS, randomTask } from './tasks';

/** Targets, one after another, for as long as the round lasts. */
export function Game({ cursorprint }: { cursorprint: Cursorprint }) {
  const [{ turn, task }, setTarget] = useState(() => ({ turn: 0, task: randomTask() }));
  const next = () => setTarget({ turn: turn + 1, task: randomTask() });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the browser's menu away.
    <div class="game" tabIndex={-1} onContextMenu={(event) => event.preventDefault()}>
      <div class="playfield">
        <Target key={turn} task={task} onDone={next} />
      </div>
      <ul class="legend">
        {ACTIONS.map((action) => (
          <li key={action}>
            <Shape action={action} /> {action}
          </li>
        ))}
        <li>
          <button type="button" class="link" onClick={next}>
            Skip this target
          </button>
        </li>
      </ul>
      <Tail cursorprint={cursorprint} />
    </div>
  );
}

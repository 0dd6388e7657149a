import type { Cursorprint } from 'cursorprint';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { concludeRound, type Purpose } from '../live/round';
import { Problem } from '../parts/notice';
import { showFromTop } from '../shell/route';
import { Ring } from './ring';
import { Shape } from './shape';
import { Tail } from './tail';
import { Target } from './target';
import { ACTIONS, randomTask } from './tasks';

const TARGETS_A_ROUND = 30;

/** Long enough for the second half of a stray double click to land here, not on the next page. */
const CLOSING_MS = 400;

const GOALS: Record<Purpose['kind'], string> = {
  meet: 'Clear the shapes',
  teach: 'Fill the ring',
  return: 'Who is this?',
  friend: 'Your friend’s turn',
  protect: 'What a site sees',
};

interface Props {
  cursorprint: Cursorprint;
  purpose: Purpose;
  onClosed: () => void;
  /** The instruments above the playfield, drawn again as movement arrives. */
  children: () => ComponentChildren;
}

/** One round of the game, filling the window. The mouse is observed only while it is open. */
export function Stage({ cursorprint, purpose, onClosed, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [progress, setProgress] = useState({ enrolment: 0, touchOnly: false });
  const [task, setTask] = useState(randomTask);
  const [hits, setHits] = useState(0);
  const [over, setOver] = useState(false);

  useLayoutEffect(() => {
    const watching = new AbortController();
    dialog.current?.showModal();
    cursorprint.reset();
    cursorprint.addEventListener('progress', ({ detail }) => setProgress(detail), watching);
    cursorprint.start();
    return () => {
      cursorprint.stop();
      watching.abort();
    };
  }, [cursorprint]);

  const finish = async () => {
    if (over) return;
    setOver(true);
    cursorprint.stop();
    await Promise.all([
      concludeRound(cursorprint, purpose),
      new Promise((resolve) => setTimeout(resolve, CLOSING_MS)),
    ]).finally(onClosed);
    showFromTop();
  };

  const share = (done: number) =>
    purpose.kind === 'teach' ? progress.enrolment : done / TARGETS_A_ROUND;
  const hit = () => {
    setHits(hits + 1);
    setTask(randomTask());
    if (share(hits + 1) >= 1) void finish();
  };

  return (
    <dialog
      ref={dialog}
      class="stage"
      aria-labelledby="goal"
      onCancel={(event) => {
        event.preventDefault();
        void finish();
      }}
      onClose={finish}
      onContextMenu={(event) => event.preventDefault()}
    >
      <header>
        <div class="goal">
          <Ring share={share(hits)} label="Progress of the round" />
          <div>
            <h2 id="goal">{GOALS[purpose.kind]}</h2>
            <p class="small">Move at your own pace.</p>
          </div>
        </div>
        {children()}
        <button type="button" class="button" aria-keyshortcuts="Escape" onClick={finish}>
          Finish
        </button>
      </header>
      <div class="playfield">
        {!over && <Target key={hits} task={task} onDone={hit} />}
        {progress.touchOnly && (
          <Problem title="This needs a mouse or a trackpad.">
            A finger or a pen moves quite differently, so it is not measured.
          </Problem>
        )}
      </div>
      <ul class="legend">
        {ACTIONS.map((action) => (
          <li key={action}>
            <Shape action={action} /> {action}
          </li>
        ))}
        <li class="small">Esc finishes early</li>
      </ul>
      <Tail cursorprint={cursorprint} />
    </dialog>
  );
}

import type { CursorEvent, Cursorprint } from 'cursorprint';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../parts/controls';
import { NeedsMouse } from './needs-mouse';
import { Ring } from './ring';

/** Long enough for the second half of a stray double click to land here, not on the next page. */
const CLOSING_MS = 500;

interface Props {
  cursorprint: Cursorprint;
  title: string;
  /** What to do, where that is not to go on until the ring is full. */
  hint?: string | undefined;
  /** Said over the task, when something has happened to the round. */
  notice?: ComponentChildren;
  /** Movement to go on from. */
  earlier?: CursorEvent[] | undefined;
  /** How far the round has got, asked as movement arrives. At 1 it ends. */
  share: () => number;
  /** The instruments above the task, drawn again as movement arrives. */
  instruments?: () => ComponentChildren;
  /** The label of the button that ends the round early. */
  leave: string;
  /** What to offer a visitor who has no mouse. */
  otherwise?: ComponentChildren;
  /** Called as soon as the mouse is no longer observed. */
  onStopped: () => Promise<void>;
  onClosed: () => void;
  children: ComponentChildren;
}

/** One round of a task, filling the window. The mouse is observed only while it is open. */
export function Stage(props: Props) {
  const { cursorprint, earlier = [] } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const stopped = useRef<Promise<void>>(undefined);
  const closing = useRef<ReturnType<typeof setTimeout>>(undefined);
  const readings = useRef<{ share: number; instruments?: ComponentChildren }>({ share: 0 });
  const [, redraw] = useState({});
  const [open, setOpen] = useState(false);
  const [ending, setEnding] = useState<'complete' | 'early' | null>(null);

  const closeSoon = () => {
    clearTimeout(closing.current);
    closing.current = setTimeout(() => stopped.current?.finally(props.onClosed), CLOSING_MS);
  };
  const end = (how: 'complete' | 'early') => {
    cursorprint.stop();
    stopped.current ??= props.onStopped();
    setEnding(how);
    closeSoon();
  };
  const leave = () => end('early');

  useLayoutEffect(() => {
    const watching = new AbortController();
    dialog.current?.showModal();
    // The task gets the focus. On the button that ends the round, Space would press it.
    dialog.current?.querySelector<HTMLElement>('.scene > [tabindex]')?.focus();
    cursorprint.reset();
    cursorprint.push(earlier);
    cursorprint.addEventListener('progress', () => redraw({}), watching);
    addEventListener('popstate', leave, watching);
    cursorprint.start();
    setOpen(true);
    return () => {
      cursorprint.stop();
      watching.abort();
      clearTimeout(closing.current);
    };
  }, [cursorprint]);

  // Before, the recogniser still holds the last round. After, it may have spent this one.
  if (open && !stopped.current)
    readings.current = { share: props.share(), instruments: props.instruments?.() };
  const { share, instruments } = readings.current;
  useLayoutEffect(() => {
    if (share >= 1 && !ending) end('complete');
  });

  return (
    <dialog
      ref={dialog}
      class="stage"
      aria-labelledby="goal"
      onCancel={(event) => {
        event.preventDefault();
        leave();
      }}
      onClose={leave}
      // A round that ends by itself catches the hand in mid-reach, so it waits for it to rest.
      onPointerMove={ending === 'complete' ? closeSoon : undefined}
    >
      <header class="row">
        <div class="goal row">
          <Ring share={share} />
          <div>
            <h2 id="goal">{props.title}</h2>
            <p class="small">{props.hint ?? 'Go on until the ring is full.'}</p>
          </div>
        </div>
        {instruments}
        <Button aria-keyshortcuts="Escape" onClick={leave}>
          {props.leave}
        </Button>
      </header>
      <div class="scene">
        {ending ? (
          <p class="answer" role="status">
            {ending === 'complete' && 'That is enough. You can let go.'}
          </p>
        ) : (
          <>
            {props.children}
            {props.notice}
            <NeedsMouse>{props.otherwise}</NeedsMouse>
          </>
        )}
      </div>
    </dialog>
  );
}

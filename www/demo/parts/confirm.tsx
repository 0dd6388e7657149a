import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './controls';

interface Question {
  title: string;
  text: string;
  list?: string[];
  /** The label of the button that goes ahead. */
  action: string;
  /** Makes going ahead the main answer. */
  canBeUndone?: boolean;
  onConfirm: () => void;
}

/** Asks before something is lost or changed. Gives the dialog to draw, and the way to open it. */
export function useConfirm(): [ComponentChildren, (question: Question) => void] {
  const [question, ask] = useState<Question | null>(null);
  return [question && <Confirm {...question} onClose={() => ask(null)} />, ask];
}

/** The focus starts on Cancel. */
function Confirm({ canBeUndone, onClose, ...question }: Question & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [heading, body] = [useId(), useId()];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const answer = (goesAhead: boolean) => () => {
    // Closed before it is removed, so that the browser gives the focus back.
    dialog.current?.close();
    onClose();
    if (goesAhead) question.onConfirm();
  };
  return (
    <dialog
      ref={dialog}
      class="confirm card stack"
      role="alertdialog"
      aria-labelledby={heading}
      aria-describedby={body}
      onClose={onClose}
    >
      <h2 id={heading}>{question.title}</h2>
      <div id={body} class="stack">
        <p>{question.text}</p>
        {question.list && (
          <ul>
            {question.list.map((item) => (
              <li key={item}>{item}</li>
            ))}
          </ul>
        )}
      </div>
      <div class="row">
        <Button look={canBeUndone ? '' : 'primary'} onClick={answer(false)}>
          Cancel
        </Button>
        <Button look={canBeUndone ? 'primary' : 'danger'} onClick={answer(true)}>
          {question.action}
        </Button>
      </div>
    </dialog>
  );
}
